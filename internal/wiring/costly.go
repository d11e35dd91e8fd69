package wiring

import "github.com/kmscheck/kmscheck/internal/model"

// listTooCostly names what was too costly to compute and shows in no KMS
// argument, such as a count or a policy's roles.
func (g *gapLister) listTooCostly() {
	costly := g.e.TooCostly()
	if len(costly) == 0 {
		return
	}
	listed := map[string]bool{}
	for _, u := range g.model.Coverage().Unchecked {
		listed[u.Reason] = true
	}
	for _, u := range costly {
		if !listed[u.Reason] {
			listed[u.Reason], u.Address, u.Kind = true, "root "+g.model.Root, string(model.TooCostly)
			g.model.Unread = append(g.model.Unread, u)
		}
	}
}
