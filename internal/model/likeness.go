package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// conditionNumbers gives equal conditions the same number.
type conditionNumbers map[hclscan.Condition]int

func (numbers conditionNumbers) of(c hclscan.Condition) int {
	if _, ok := numbers[c]; !ok {
		numbers[c] = len(numbers)
	}
	return numbers[c]
}

// likeness is equal for policies that differ only in which unknowns they name, and
// so may serve the same consumers. The target instance is always spelt out, since
// it tells whom a policy was meant for.
func (p *Policy) likeness(conditions conditionNumbers) string {
	var text strings.Builder
	fmt.Fprintln(&text, p.Use == nil, p.IsListed(), p.IsKMS, p.IsFaulty(), conditions.of(p.Exists), conditions.of(p.Claimed))
	if p.APIKeys != nil {
		fmt.Fprintf(&text, "%p\n", p.Use.Provider)
	}
	for side, attributes := range []map[string]*Argument{p.Subject, p.Target} {
		for _, name := range slices.Sorted(maps.Keys(attributes)) {
			a := attributes[name]
			fmt.Fprintf(&text, "%d %q\n", side, name)
			for _, c := range a.Candidates {
				fmt.Fprintln(&text, conditions.of(c.When), c.Kind, c.Verdict, c.Wildcard)
				if !c.isAnything() || a == p.Target[ServiceInstance] {
					fmt.Fprintf(&text, "%q %p %p\n", c.Text, c.Instance, c.Key)
				}
			}
		}
	}
	for _, role := range p.Roles {
		fmt.Fprintf(&text, "%d %d %t %q\n", conditions.of(role.When), role.Kind, role.Reason == "", hclscan.Redact(role.Text, "?"))
	}
	return text.String()
}

func (p *Policy) hasUnknown() bool {
	for _, attributes := range []map[string]*Argument{p.Subject, p.Target} {
		for _, a := range attributes {
			if slices.ContainsFunc(a.Candidates, (*Candidate).isAnything) {
				return true
			}
		}
	}
	return false
}

// isAnything reports whether nothing is known that could tell the candidate from another value.
func (c *Candidate) isAnything() bool {
	in, key := c.Instance, c.Key
	return c.Verdict == Unknown && !hclscan.IsLiteral(c.Text) &&
		(in == nil || (in.Opaque != "" && in.Resource == nil && in.Service == nil && in.Region == nil)) &&
		(key == nil || (key.Opaque != "" && key.Resource == nil && key.Presumed))
}
