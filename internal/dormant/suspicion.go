package dormant

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// suspicions holds a line of text for each thing that a rule might object to.
// They spare the search most trials, and may err only towards too many.
type suspicions map[string]strength

type strength int

// A suspicion is faint if it is there only because the open model knows too little.
const (
	faint strength = iota + 1
	firm
)

func firmIf(condition bool) strength {
	if condition {
		return firm
	}
	return faint
}

func (s suspicions) add(what string, how strength) { s[what] = max(s[what], how) }

// isSuspect reports whether the open model shows anything amiss under a setting
// that it does not show under the root's own values, and that no trial has cleared.
func (s *search) isSuspect(setting hclscan.Setting) bool {
	known := s.suspicionsUnder(nil)
	for suspicion, how := range s.suspicionsUnder(setting) {
		if how > known[suspicion] && how > s.cleared[suspicion] && (how == firm || !s.costly) {
			return true
		}
	}
	return false
}

func (s *search) suspicionsUnder(setting hclscan.Setting) suspicions {
	id := spell(setting)
	if found, ok := s.suspicions[id]; ok {
		return found
	}
	found, within := suspicions{}, s.solver.Holds(setting)
	s.suspicions[id] = found
	s.suspectVariables(found, within)
	policies := s.suspectPolicies(found, within)
	for _, u := range s.open.Uses {
		for _, a := range u.Arguments() {
			for _, c := range a.Candidates {
				// A consumer whose key fails has no key switched on.
				fails := c.Kind == hclscan.Failure && (a != u.Key || !u.IsConsumer())
				if (fails || (a.Spec.Required && c.Verdict == model.Blank)) && c.When.Overlaps(within) {
					found.add("nothing at "+c.Trace.Place.String(), firmIf(len(a.Given()) == 0))
				}
				if a == u.Instance && c.When.Overlaps(within) && c.IsOtherService() {
					found.add("no KMS at "+c.Trace.Place.String(), firm)
				}
			}
		}
		for _, c := range u.Key.Given() {
			key := *c
			if key.When = s.supplied(c).And(within); key.When.Possible() {
				suspectInstance(found, &key)
				if s.open.Policies != nil || len(s.open.Reversed) > 0 {
					s.suspectAuthorizations(found, &key, policies)
				}
			}
		}
	}
	return found
}

// suspectVariables looks for a variable that is needed in two forms, or both whole and in pieces.
func (s *search) suspectVariables(found suspicions, within hclscan.Condition) {
	needs := map[string][]catalog.Form{}
	var pieces []*model.Candidate
	for c := range candidatesOf(s.open) {
		form := c.Argument.Spec.Needs
		switch {
		case c.Awaits == "" || form == "" || form == catalog.AnyCRN || !s.supplied(c).Overlaps(within):
		case !c.IsAwaited:
			pieces = append(pieces, c)
		case !slices.Contains(needs[c.Awaits], form):
			needs[c.Awaits] = append(needs[c.Awaits], form)
		}
	}
	for variable, forms := range needs {
		if slices.Sort(forms); len(forms) > 1 {
			found.add(fmt.Sprint(variable, forms), firm)
		}
	}
	for _, c := range pieces {
		found.add(fmt.Sprint("piece at ", c.Trace.Place, " of ", c.Awaits, needs[c.Awaits]), faint)
	}
}

// suspectPolicies looks for unknown roles and for twins. It returns the blocks that make a policy.
func (s *search) suspectPolicies(found suspicions, within hclscan.Condition) string {
	blocks, seen := map[string]bool{}, map[string]string{}
	for _, p := range s.open.Policies {
		exists, block := p.Exists.And(within), p.Block()
		if !exists.Possible() {
			continue
		}
		blocks[block] = true
		if slices.ContainsFunc(p.UnknownRoles, func(role model.UnknownRole) bool { return role.When.Overlaps(exists) }) {
			found.add("role of "+block, firm)
		}
		if p.APIKeys != nil && slices.ContainsFunc(p.SourceAccounts(), func(c *model.Candidate) bool { return c.When.Overlaps(exists) }) {
			found.add("accounts of "+block, firm)
		}
		var scope string
		for _, a := range []*model.Argument{p.Subject[model.ServiceName], p.Subject[model.ResourceType], p.Target[model.ServiceInstance]} {
			only, _ := a.Fact().Only(exists)
			scope += s.solver.WithGivenValues(only.Text) + "\n"
		}
		if twin, ok := seen[scope]; ok {
			found.add(block+" is like "+twin, firmIf(p.Use == nil || !p.Use.Resource.IsMany()))
		}
		seen[scope] = block
	}
	if len(blocks) == 0 {
		return ""
	}
	return fmt.Sprint(slices.Sorted(maps.Keys(blocks)))
}

func suspectInstance(found suspicions, key *model.Candidate) {
	if key.Key == nil || key.Key.Presumed || key.Instance == nil {
		return
	}
	for _, beside := range key.Argument.Use.Instance.Given() {
		if beside.Instance == nil || !beside.When.Overlaps(key.When) {
			continue
		}
		// The names that two look-ups have by default may tell them apart.
		if same := key.Instance.Same(beside.Instance); same == model.No || (same == model.Maybe && key.Instance.Resource != nil && beside.Instance.Resource != nil) {
			found.add("instance beside "+key.Trace.Place.String(), firmIf(same == model.No))
		}
	}
}

// suspectAuthorizations looks for a need that no policy serves, or none that is waited for.
func (s *search) suspectAuthorizations(found suspicions, key *model.Candidate, policies string) {
	u := key.Argument.Use
	for _, need := range u.Needs {
		mayServe, mayBeLate, serves, isNear := false, false, false, false
		isAwaited := s.policies.Any(need, key, func(p *model.Policy) bool {
			g := p.Grant(need, key)
			serves, isNear = serves || g.Serves() == model.Yes, isNear || (g.Service == model.Yes && key.When.Implies(p.Exists))
			if g.Serves() == model.No || (need.Delegator != "" && g.Delegator == model.No) {
				return false
			}
			hidden := s.hidesBehindDefault(p, need, key)
			mayServe, mayBeLate = true, mayBeLate || hidden || g.Service == model.Yes
			for awaited := range s.policies.Awaited(p, u.Resource) {
				if !hidden && key.When.Implies(awaited.Exists) {
					return true
				}
			}
			return false
		})
		switch {
		case !mayServe:
			found.add(fmt.Sprintf("no policy for %s %p %s", need.Source, key.Instance, policies), firmIf(isNear))
		case mayBeLate && !isAwaited:
			found.add(fmt.Sprint("order of ", u.Resource.Block(), key.Text, policies), firmIf(serves))
		}
	}
}

// hidesBehindDefault reports whether a policy may serve only because a variable
// that names a service or a role is unknown in the open model.
func (s *search) hidesBehindDefault(p *model.Policy, need model.Need, key *model.Candidate) bool {
	names := slices.Concat(p.Roles, p.Subject[model.ServiceName].Fact(), p.Target[model.ServiceName].Fact())
	if key.Instance != nil {
		names = append(names, key.Instance.Service...)
	}
	return need.Source == "" || slices.ContainsFunc(names, func(a hclscan.Alternative) bool {
		return a.When.Overlaps(key.When) && s.solver.WithGivenValues(a.Text) != a.Text
	})
}
