package wiring

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/form"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// judge gives each candidate its verdict, and the instance or key that it names.
type judge struct {
	*pass
	resources *resourceReader
}

func (j *judge) judgeUse(u *model.Use) {
	for _, a := range u.Arguments() {
		for _, c := range a.Candidates {
			j.judgeForm(c)
			if c.Verdict == model.Fits || c.Verdict == model.Doubtful || c.Verdict == model.Unknown {
				j.linkEntities(c)
				j.placeOutsideKey(c)
			}
		}
		judgeBlank(a)
		j.judgeAbsences(a)
	}
	for _, a := range []*model.Argument{u.Account, u.PrivateEndpoint, u.Endpoint} {
		if a != nil {
			for _, c := range a.Candidates {
				c.Verdict = plainVerdict(c)
			}
		}
	}
	for _, c := range u.Account.Given() {
		if j.isNoAccount(c) {
			c.Form, c.Got = catalog.Other, j.identify(c).Got
		}
	}
	// A faulty instance or key is most likely cut from the same value.
	if u.Account != nil && !u.Instance.IsFaulty() && !u.Key.IsFaulty() {
		for _, c := range u.Account.Candidates {
			if c.Verdict == model.Broken {
				j.judgeFailure(c)
			}
		}
	}
}

// isNoAccount reports whether a value is known to be something other than an account's ID.
func (j *judge) isNoAccount(c *model.Candidate) bool {
	id := j.identify(c)
	return id.Instance != nil || id.Key != nil || id.Form == form.BareUUID || id.Form == catalog.Group || strings.HasPrefix(c.Text, "a/")
}

// identify classifies a candidate by the attribute that it was read from, or else by its text.
func (j *judge) identify(c *model.Candidate) Identity {
	from := c.Trace.Resource
	if from != nil {
		if class, ok := form.OfAttribute(j.catalog.Source(model.TypeName(from)), from.Type(), c.Trace.Attribute); ok {
			return Identity{Class: class}
		}
	}
	switch {
	case c.Kind == hclscan.Text:
		return j.ids.identifyAlternative(c.Alternative)
	case c.IsCollection():
		return Identity{Class: form.Class{Form: catalog.Other, Got: "a whole object or list"}}
	case c.Kind == hclscan.Unknown && from != nil && strings.HasPrefix(from.Type(), "ibm_") && (c.Trace.Attribute == "crn" || c.Trace.Attribute == "resource_crn"):
		return Identity{Class: form.Class{Form: form.SomeCRN, Got: "the CRN of " + from.Block()}}
	}
	return Identity{Class: form.Class{Form: form.Unknown}}
}

func (j *judge) judgeForm(c *model.Candidate) {
	a := c.Argument
	switch {
	case model.IsBlank(c.Alternative) || (a.Spec.None != "" && c.Text == a.Spec.None):
		c.Verdict = model.Blank
	case c.Kind == hclscan.Failure:
		c.Verdict = model.Broken
		if a.Spec.Needs != catalog.RingName && !a.OnlyCRNs {
			j.judgeFailure(c)
		}
	default:
		id := j.identify(c)
		result := form.Compare(form.Value{Class: id.Class, Text: c.Text, Cuts: c.Trace.Cuts, Default: c.Default}, form.Need{Argument: a.Spec, OnlyCRNsAreWrong: a.OnlyCRNs})
		c.Form, c.Instance, c.Key = id.Form, id.Instance, id.Key
		c.Verdict, c.Got, c.SplitsBareID = result.Verdict, result.Got, result.SplitsBareID
		if result.Reason != (model.Reason{}) {
			c.LeaveUnchecked(result.Reason)
		}
	}
}

// judgeFailure reports the string that was split, if indexing the result fails
// because that string is a bare ID. A failure that came through a resource has
// its finding at that resource.
func (j *judge) judgeFailure(c *model.Candidate) {
	if len(c.Trace.Cuts) == 0 || c.Trace.Resource != nil {
		return
	}
	if id := j.ids.identifyText(form.Text{Text: c.Trace.Cuts[0], Secret: c.Secret}); form.IsBareID(id.Form) {
		c.Verdict, c.SplitsBareID = model.Wrong, true
		c.Form, c.Got, c.Instance, c.Key = id.Form, id.Got, id.Instance, id.Key
	}
}

// plainVerdict is for a value that needs no particular form.
func plainVerdict(c *model.Candidate) model.Verdict {
	switch {
	case model.IsBlank(c.Alternative):
		return model.Blank
	case c.Kind == hclscan.Failure:
		return model.Broken
	case c.Kind != hclscan.Text || c.Reason != "" || form.IsPlaceholder(c.Text):
		return model.Unknown
	}
	return model.Fits
}

// linkEntities finds the instance or key of a value whose text does not settle it.
func (j *judge) linkEntities(c *model.Candidate) {
	a := c.Argument
	switch {
	case a != a.Use.Key:
		if c.Instance == nil && c.Form != form.Placeholder && a.Spec.Needs != catalog.RingName {
			c.Instance = j.ids.instanceOrOpaque(c.Text, c.Reason)
		}
		c.Key = nil
	case c.Key != nil || c.Form == form.Placeholder:
	case c.Form == form.BareUUID:
		c.Key = j.ids.keyIn(instanceBeside(a.Use, c), c.Text)
		c.Instance = c.Key.Instance
	case c.Form == catalog.Alias && hclscan.IsLiteral(c.Text):
		c.Key = j.ids.keyIn(instanceBeside(a.Use, c), c.Text)
		c.Key.Alias, c.Key.Opaque, c.Key.Label = model.Fact{c.Alternative}, "", "the key with this alias"
		c.Instance = c.Key.Instance
		if r := c.Trace.Resource; r != nil && !r.IsData() && j.resources.existing(r) == nil {
			c.Key.New = true
		}
	case c.Verdict == model.Unknown:
		c.Key = j.ids.unknownKey(c.Alternative)
		c.Instance = c.Key.Instance
	}
}

// placeOutsideKey puts a key from outside in the instance that a consumer names beside its ID.
func (j *judge) placeOutsideKey(c *model.Candidate) {
	u := c.Argument.Use
	if !c.IsOutside() || !u.IsConsumer() {
		return
	}
	if beside := instanceBeside(u, c); beside != nil && c.Argument.Spec.Needs == catalog.KeyID {
		c.Instance = beside
	}
	j.ids.holdKeys[c.Instance] = true
}

// instanceBeside is the one instance that is named beside a key, or nil.
func instanceBeside(u *model.Use, key *model.Candidate) *model.Instance {
	var only *model.Instance
	for _, c := range u.Instance.Given() {
		if c.When.Overlaps(key.When) {
			if c.Verdict == model.Wrong || (only != nil && only != c.Instance) {
				return nil
			}
			only = c.Instance
		}
	}
	return only
}

// judgeBlank handles a required argument that gets nothing in any alternative.
func judgeBlank(a *model.Argument) {
	if !a.Spec.Required || len(a.Given()) > 0 {
		return
	}
	for _, c := range a.Candidates {
		if c.Verdict != model.Blank {
			continue
		}
		c.Got = "an empty string"
		if c.Kind == hclscan.Null {
			c.Got = "null"
		}
		r := c.Trace.Resource
		switch {
		case r != nil && r.IsData():
			c.Verdict, c.Got = model.Wrong, c.Got+": "+r.Block()+" sets "+c.Trace.Attribute+" only if it looks up by it"
		case c.Default != "":
			c.LeaveUnchecked(model.Reason{Kind: model.OnlyDefault, Subject: "var." + c.Default, Detail: c.Got})
		default:
			c.Verdict = model.Wrong
		}
	}
}
