package wiring

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/internal/link"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Links gives what a terraform_remote_state block reads in one evaluation of a
// root. It returns false if no writer was looked for.
type Links func(*hclscan.Root, *hclscan.Evaluation, *hclscan.Resource) (link.Source, bool)

// linkReader takes in the summaries of the roots whose states this one reads.
type linkReader struct {
	*pass
	root *hclscan.Root
	// links is nil if no root of the run reads a state.
	links Links

	// tokens gives this evaluation's token for the name of each imported unknown, and unknowns leads back.
	tokens   map[string]string
	unknowns map[string]link.Unknown
	// registered holds the summaries whose instances and keys are in the registry.
	registered map[*link.Summary]bool
}

func newLinkReader(p *pass) *linkReader {
	return &linkReader{pass: p, tokens: map[string]string{}, unknowns: map[string]link.Unknown{}, registered: map[*link.Summary]bool{}}
}

// hasLinkedOutputs reports whether a block reads a state whose outputs no plan or state has recorded.
func (rr *resourceReader) hasLinkedOutputs(r *hclscan.Resource) bool {
	if r.Type() != link.DataSource {
		return false
	}
	_, isStored := rr.storedCty(r, "outputs")
	return !isStored
}

// outputs is the value of a terraform_remote_state block's outputs. It returns false if no writer was looked for.
func (lr *linkReader) outputs(r *hclscan.Resource) (hclscan.Value, bool) {
	if lr.links == nil {
		return hclscan.Value{}, false
	}
	source, ok := lr.links(lr.root, lr.e, r)
	if !ok {
		return hclscan.Value{}, false
	}
	summary := source.Summary
	if summary == nil {
		return lr.e.Uncomputed(source.Why), true
	}
	lr.register(summary)
	outputs := summary.Outputs
	outputs.Open = !model.Fact(lr.e.Alternatives(r.Argument("defaults"))).IsUnset()
	return lr.e.Import(outputs, summary.Root, func(text string) string { return lr.translate(summary, text) }), true
}

// translate puts this evaluation's tokens in the place of a summary's.
func (lr *linkReader) translate(summary *link.Summary, text string) string {
	return hclscan.ReplaceTokens(text, func(theirs string) string {
		unknown := summary.Unknowns[theirs]
		token, ok := lr.tokens[unknown.Name]
		switch {
		case ok:
			return token
		case unknown.Shape == nil:
			token = lr.e.Alternatives(lr.e.Uncomputed(unknown.Reason))[0].Text
		case unknown.Form == "":
			token = lr.e.StandIn(unknown.Shape)
		default:
			token = lr.ids.standIn(unknown.Shape, unknown.Form)
		}
		lr.tokens[unknown.Name], lr.unknowns[token] = token, unknown
		return token
	})
}

func (lr *linkReader) fact(summary *link.Summary, text string) model.Fact {
	if text == "" {
		return nil
	}
	return lr.e.Alternatives(lr.e.String(lr.translate(summary, text)))
}

// register makes a summary's instances and keys known by their IDs. One that is known already stays as it is.
func (lr *linkReader) register(summary *link.Summary) {
	if lr.registered[summary] {
		return
	}
	lr.registered[summary] = true
	entity := func(e link.Entity) model.Entity {
		entity := model.Entity{ID: lr.translate(summary, e.ID), Label: e.Label, Name: lr.fact(summary, e.Name), MadeIn: e.MadeIn, Opaque: e.Opaque}
		if !entity.IsNamed() {
			entity.Cloud.Reason = "only the state of " + summary.Root + " has its ID: pass --plan or --state"
		}
		return entity
	}
	for _, theirs := range summary.Instances {
		in := &model.Instance{
			Entity: entity(theirs.Entity), Account: lr.translate(summary, theirs.Account),
			Service: lr.fact(summary, theirs.Service), Region: lr.fact(summary, theirs.Region), Plan: lr.fact(summary, theirs.Plan),
			Network: lr.fact(summary, theirs.Network), Group: lr.fact(summary, theirs.Group),
		}
		if lr.ids.instances[in.ID] == nil {
			lr.ids.instances[in.ID], lr.ids.certainInstances[in] = in, true
		}
	}
	for _, theirs := range summary.Keys {
		key := &model.Key{
			Entity: entity(theirs.Entity), Instance: lr.ids.instance(lr.translate(summary, theirs.Instance)),
			Standard: lr.fact(summary, theirs.Standard), Ring: lr.fact(summary, theirs.Ring), Expires: lr.fact(summary, theirs.Expires),
		}
		if lr.ids.keys[key.ID] == nil {
			lr.ids.keys[key.ID], lr.ids.keysIn[keyAddress{key.Instance, key.ID}] = key, key
		}
	}
}

// policies lists those of the linked roots. They exist before this root is applied.
func (lr *linkReader) policies() []*model.Policy {
	if lr.links == nil {
		return nil
	}
	var all []*model.Policy
	seen := map[*link.Summary]bool{nil: true}
	for r := range lr.e.Resources(link.IsDataSource) {
		source, _ := lr.links(lr.root, lr.e, r)
		summary := source.Summary
		if seen[summary] {
			continue
		}
		seen[summary] = true
		lr.register(summary)
		for _, theirs := range summary.Policies {
			all = append(all, lr.policy(summary, theirs))
		}
	}
	return all
}

func (lr *linkReader) policy(summary *link.Summary, theirs link.Policy) *model.Policy {
	value := func(text string) hclscan.Alternative {
		if text == "" {
			return lr.e.Alternatives(lr.e.Unknown("this part of " + theirs.Label + " is not known"))[0]
		}
		return lr.fact(summary, text)[0]
	}
	side := func(attributes map[string]string) map[string]*model.Argument {
		arguments := map[string]*model.Argument{}
		for _, name := range slices.Sorted(maps.Keys(attributes)) {
			c := &model.Candidate{Alternative: value(attributes[name]), Argument: &model.Argument{}}
			c.Verdict = plainVerdict(c)
			switch id := lr.ids.identifyAlternative(c.Alternative); name {
			case model.ServiceInstance:
				c.Instance = cmp.Or(id.Instance, lr.ids.instanceOrOpaque(c.Text, c.Reason))
			case model.ResourceID:
				c.Key = cmp.Or(id.Key, lr.ids.keyIn(nil, c.Text))
			}
			c.Argument.Candidates, arguments[name] = []*model.Candidate{c}, c.Argument
		}
		return arguments
	}
	p := &model.Policy{Root: theirs.Root, Label: theirs.Label, Header: theirs.Header, Subject: side(theirs.Subject), Target: side(theirs.Target), IsKMS: theirs.Certain}
	for _, role := range theirs.Roles {
		p.Roles = append(p.Roles, value(role))
	}
	return p
}
