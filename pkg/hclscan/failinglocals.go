package hclscan

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// FailingLocal is a local that may select something which is not there. Terraform
// evaluates every local, so that stops a plan whether or not anything needs the value.
type FailingLocal struct {
	Absence
	// Address is that of the local, with the calls around it.
	Address string
	When    Condition
	// Snippet is the first line of Absence.At, with secrets masked.
	Snippet string
}

// FailingLocals lists the failures of the locals that have been evaluated so far, in the order of their places.
func (e *Evaluation) FailingLocals() []FailingLocal {
	var all []FailingLocal
	for _, m := range e.top.opened() {
		for r, lazy := range m.values {
			if r.Local == nil || m.call.External {
				continue
			}
			value := e.values.Force(lazy)
			if value.Kind != symbolic.KindFailure && !slices.ContainsFunc(value.Options, func(o symbolic.Option) bool { return o.Value.Absence != nil }) {
				continue
			}
			for _, a := range e.alternatives(m.when, value) {
				// Other locals may only pass the failure on.
				if absence, ok := a.Absence(); ok && configs.RangeOf(r.Local.Expr.Range()).Contains(absence.At) {
					all = append(all, FailingLocal{
						Absence: absence, Address: m.call.Prefix + "local." + r.Local.Name, When: a.When,
						Snippet: e.root.Loader.Snippet(absence.At, e.root.SecretsAround(absence.At)),
					})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b FailingLocal) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Address, b.Address)) })
	return all
}
