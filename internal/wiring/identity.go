package wiring

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/form"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// Identity is a value's form, with the instance and the key that it names. Either may be nil.
type Identity struct {
	form.Class
	Instance *model.Instance
	Key      *model.Key
}

// Identify says what a text names. It may be called only while its evaluation lasts.
type Identify func(hclscan.Alternative) Identity

func (r *registry) identifyAlternative(a hclscan.Alternative) Identity {
	return r.identifyText(form.Text{Text: a.Text, Secret: a.Secret, Partial: a.Reason != ""})
}

// identifyText classifies a text, and registers what it names.
func (r *registry) identifyText(text form.Text) Identity {
	id := Identity{Class: form.OfText(text, r)}
	switch id.IdentifierForm {
	case catalog.InstanceGUID:
		id.Instance = r.instances[normal(id.Identifier)]
	case catalog.KeyID:
		id.Key = r.keys[normal(id.Identifier)]
		id.Instance = id.Key.Instance
	case catalog.InstanceCRN, catalog.KeyCRN:
		crn, _ := ibm.ParseCRN(id.Identifier)
		id.Instance, id.Key = r.register(crn)
	case catalog.AliasComposite, catalog.RingComposite:
		id.Instance = r.instanceIn(hclscan.Alternative{Text: id.Identifier})
	}
	return id
}

// FormOf implements form.Known.
func (r *registry) FormOf(text string) (catalog.Form, bool) {
	in, key := r.instances[normal(text)], r.keys[normal(text)]
	switch isInstance := r.certainInstances[in]; {
	case isInstance && key != nil:
		// One UUID in both roles is a made-up one.
		return "", false
	case isInstance && in.ID == normal(text):
		return catalog.InstanceGUID, true
	case key != nil:
		return catalog.KeyID, true
	}
	f, ok := r.forms[text]
	return f, ok
}

// Show implements form.Known.
func (r *registry) Show(text string) string { return r.e.Show(text) }

// addCandidates gives an argument more alternatives, and registers the CRNs on their way.
func (r *registry) addCandidates(a *model.Argument, alternatives []hclscan.Alternative) {
	described, _ := a.Use.Resource.DescribedCall()
	for _, alternative := range alternatives {
		c := &model.Candidate{Alternative: alternative, Trace: alternative.Trace(), Argument: a}
		c.Internal = described != "" && (c.Trace.Input == "" || (c.Kind == hclscan.Null && c.Trace.Omitted))
		a.Candidates = append(a.Candidates, c)
		for _, text := range append(slices.Clip(c.Trace.Cuts), c.Text) {
			if crn, ok := ibm.ParseCRN(strings.TrimSpace(text)); ok && ibm.IsUUID(crn.Instance) {
				r.register(crn)
			}
		}
	}
}
