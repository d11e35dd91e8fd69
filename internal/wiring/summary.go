package wiring

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/internal/link"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Summarize evaluates what the readers of a root's state need: its outputs and its policies.
func Summarize(ctx context.Context, root *link.Root, in Inputs) link.Source {
	in.Snapshot = nil
	m, summary := &model.Model{Root: root.Name()}, &link.Summary{Root: root.Label(), Unknowns: map[string]link.Unknown{}}
	p := &passes{ctx: ctx, root: root.Root, in: in}
	_, complete := p.run(hclscan.Options{}, m, func(b *builder) {
		b.gather()
		summary.Outputs = b.e.ExportOutputs(func(r *hclscan.Resource) []string {
			if source := b.catalog.Source(model.TypeName(r)); source != nil {
				return slices.Sorted(maps.Keys(source.Holds))
			}
			return nil
		})
		s := &summarizer{pass: b.pass, imported: b.linked, root: root, summary: summary, added: map[string]bool{}}
		for _, text := range slices.Sorted(summary.Outputs.Texts) {
			s.add(text)
		}
		s.addPolicies(m.Policies)
	})
	if !complete {
		return link.Source{Why: "the root that writes this state, " + root.Name() + `, could not be read: run "kmscheck ` + root.Name() + `" to see why`}
	}
	return link.Source{Summary: summary}
}

// summarizer fills in a summary with all that its texts name.
type summarizer struct {
	*pass
	imported *linkReader
	root     *link.Root
	summary  *link.Summary
	// added holds the IDs of the instances and keys in the summary.
	added map[string]bool
}

// add describes each unknown, instance and key in a text, which it returns.
func (s *summarizer) add(text string) string {
	s.addEntity(normal(text))
	return hclscan.ReplaceTokens(text, func(token string) string {
		if _, ok := s.summary.Unknowns[token]; !ok {
			unknown, wasImported := s.imported.unknowns[token]
			if !wasImported {
				shape, reason := s.e.AboutToken(token)
				unknown = link.Unknown{Name: s.summary.Root + token, Shape: shape, Form: s.ids.forms[token], Reason: "in " + s.summary.Root + ", " + reason}
			}
			s.summary.Unknowns[token] = unknown
			s.addEntity(token)
		}
		return token
	})
}

func (s *summarizer) addEntity(id string) {
	in, key := s.ids.instances[id], s.ids.keys[id]
	if s.added[id] {
		return
	}
	s.added[id] = true
	if in != nil && in.ID == id && s.ids.certainInstances[in] {
		instance := link.Instance{
			Entity: s.entity(&in.Entity), Account: s.add(in.Account),
			Service: s.fact(in.Service), Region: s.fact(in.Region), Plan: s.fact(in.Plan), Network: s.fact(in.Network), Group: s.fact(in.Group),
		}
		s.summary.Instances = append(s.summary.Instances, instance)
	}
	if key != nil && key.Instance != nil {
		described := link.Key{
			Entity: s.entity(&key.Entity), Instance: s.add(key.Instance.ID),
			Standard: s.fact(key.Standard), Ring: s.fact(key.Ring), Expires: s.fact(key.Expires),
		}
		s.summary.Keys = append(s.summary.Keys, described)
	}
}

func (s *summarizer) entity(e *model.Entity) link.Entity {
	entity := link.Entity{ID: e.ID, Label: e.Label, Name: s.fact(e.Name), MadeIn: e.MadeIn, Opaque: e.Opaque}
	if e.Resource != nil {
		entity.Label = link.LabelIn(entity.Label, s.summary.Root)
	}
	// Things that are made count as different, but a reader may also get this one from a known environment.
	if e.IsManaged() && !s.root.IsMerged() {
		entity.MadeIn = s.summary.Root
	}
	return entity
}

// fact is the one text that a setting has, if that may be shown.
func (s *summarizer) fact(fact model.Fact) string {
	if a, ok := fact.Only(model.Anywhere()); ok && !a.Secret {
		return s.add(a.Text)
	}
	return ""
}

// addPolicies leaves out those for an instance that no reader can name, and repeats.
func (s *summarizer) addPolicies(policies []*model.Policy) {
	exported, seen := maps.Clone(s.added), map[string]bool{}
	for _, p := range policies {
		if scope := p.Target[model.ServiceInstance].Given(); len(scope) == 1 && scope[0].Instance != nil && scope[0].Instance.IsMade() && !exported[scope[0].Instance.ID] {
			continue
		}
		policy := s.policy(p)
		if likeness := fmt.Sprint(policy.Subject, policy.Target, policy.Roles, policy.Certain); !seen[likeness] {
			seen[likeness], s.summary.Policies = true, append(s.summary.Policies, policy)
		}
	}
}

func (s *summarizer) policy(p *model.Policy) link.Policy {
	policy := link.Policy{Root: cmp.Or(p.Root, s.summary.Root), Label: p.Label, Header: p.Place(), Certain: p.IsKMS && p.Exists.Certain() && !p.IsFaulty()}
	if p.Use != nil {
		policy.Label = link.LabelIn(policy.Label, s.summary.Root)
	}
	// An attribute that is in doubt is left empty, so that the policy may serve and is never sure to.
	side := func(attributes map[string]*model.Argument) map[string]string {
		texts := map[string]string{}
		for name, a := range attributes {
			given := a.Given()
			if name == model.AccountID && len(given) == 1 && p.Use != nil && p.Use.Provider.ActsFor(given[0].Text) {
				// The flat syntax says the same by leaving it out.
				continue
			}
			if len(given) == 1 && len(a.Candidates) == 1 && !given[0].IsFaulty() && !given[0].Secret && !given[0].Wildcard {
				texts[name] = s.add(given[0].Text)
			} else if len(given) > 0 {
				texts[name] = ""
			}
		}
		return texts
	}
	policy.Subject, policy.Target = side(p.Subject), side(p.Target)
	for _, role := range p.Roles {
		if role.Kind == hclscan.Text && hclscan.IsLiteral(role.Text) && role.When.Certain() {
			policy.Roles = append(policy.Roles, role.Text)
		} else {
			policy.Roles = append(policy.Roles, "")
		}
	}
	return policy
}
