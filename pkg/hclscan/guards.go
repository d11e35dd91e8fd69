package hclscan

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Guard is something that can make Terraform refuse a root's values: a variable's
// validation, a precondition, or a local that fails. It is the same in every
// evaluation of a root.
type Guard struct {
	call *configs.Call
	// A guard is either a local, or a condition in a block.
	local     *hclsyntax.Attribute
	block     *configs.Block
	condition hclsyntax.Expression
}

// Refusal is a guard that may stop Terraform.
type Refusal struct {
	Guard Guard
	When  Condition
	// Accidental is set for a local that selects something which is not there.
	// Any other refusal is taken to be meant, as tobool("message") is.
	Accidental bool
	// Tests are the texts that the guard looks at, or that its failure was cut from.
	Tests []string
	// MayTest are the texts that it looks at, if it refuses only some values of an unknown.
	MayTest []string
	// Default is the root variable whose default has gone into a local's failure, if one has.
	Default string
}

// Refusals lists what may stop Terraform in the modules that have been
// evaluated so far, and in those that are handed a variable of the setting.
func (e *Evaluation) Refusals() []Refusal {
	var changed []string
	for _, path := range e.options.Setting.Paths() {
		name, _, _ := strings.Cut(path, ".")
		changed = append(changed, name)
	}
	e.top.openCallsGiven(changed)
	var refusals []Refusal
	guards := map[*configs.Call][]Guard{}
	for _, m := range e.top.opened() {
		if _, ok := guards[m.call]; !ok {
			guards[m.call] = guardsOf(m.call)
		}
		for _, g := range guards[m.call] {
			if r := g.refusal(m); r.When.Possible() {
				refusals = append(refusals, r)
			}
		}
	}
	return refusals
}

// openCallsGiven makes the instances of the modules whose arguments name any of some variables.
func (m *instance) openCallsGiven(variables []string) {
	isNamed := func(t hcl.Traversal) bool {
		return t.RootName() == "var" && slices.Contains(variables, configs.StepName(t, 1))
	}
	for _, b := range m.call.Module.Calls {
		call := m.call.Children[b]
		if len(variables) == 0 || call.Module == nil || call.Described {
			continue
		}
		var inputs []string
		for name := range call.Module.Variables {
			if expr := b.Argument(name); expr != nil && slices.ContainsFunc(expr.Variables(), isNamed) {
				inputs = append(inputs, name)
			}
		}
		if inputs != nil {
			m.e.named(configs.Reference{Block: b}, m)
			for _, child := range m.children[b] {
				child.openCallsGiven(inputs)
			}
		}
	}
}

func guardsOf(call *configs.Call) []Guard {
	var guards []Guard
	for _, check := range call.Module.Checks() {
		guards = append(guards, Guard{call: call, block: check.Block, condition: check.Condition})
	}
	// A description's locals are its own plumbing.
	if locals := call.Module.Locals; !call.Described {
		for _, name := range slices.Sorted(maps.Keys(locals)) {
			guards = append(guards, Guard{call: call, local: locals[name]})
		}
	}
	return guards
}

// refusal says where the guard stops one instance of its module.
func (g Guard) refusal(m *instance) Refusal {
	e, refused, accidental := m.e, logic.Never, g.local != nil
	var tests, mayTest []string
	var defaulted string
	unless := func(within logic.Formula, s *scope) {
		failures := e.values.NewFailureSet()
		when := e.logic.Without(within, failures.Test(logic.Always, e.bounded(g.condition, s)).Yes)
		if refused = e.logic.Or(refused, when); when != logic.Never && when == within {
			tests = append(tests, textsIn(g.condition, s)...)
		} else if when != logic.Never {
			mayTest = append(mayTest, textsIn(g.condition, s)...)
		}
	}
	switch {
	case g.local != nil:
		for _, o := range e.values.Branches(e.named(configs.Reference{Local: g.local}, m)) {
			if o.Value.Kind == symbolic.KindFailure {
				refused, accidental = e.logic.Or(refused, e.logic.And(m.when, o.When)), accidental && o.Value.Absence != nil
				tests = append(tests, Alternative{e: e, value: o.Value}.Trace().Cuts...)
				if t := o.Value.Trail; t != nil && t.Defaulted != nil {
					defaulted = t.Defaulted.Name
				}
			}
		}
		if !accidental && refused != m.when {
			mayTest = textsIn(g.local.Expr, &m.scope)
		}
	case g.block != nil && g.block.Type != "":
		e.named(configs.Reference{Block: g.block}, m)
		for _, r := range m.resources[g.block] {
			unless(r.when, r.scope)
		}
	default:
		unless(m.when, &m.scope)
	}
	return Refusal{Guard: g, When: e.condition(refused), Accidental: accidental, Tests: tests, MayTest: mayTest, Default: defaulted}
}

// textsIn lists the texts in the variables and locals that an expression refers to.
func textsIn(expr hclsyntax.Expression, s *scope) (texts []string) {
	e := s.module.e
	for _, reference := range expr.Variables() {
		if name := reference.RootName(); name == "var" || name == "local" {
			value, _ := e.resolve(reference, s)
			e.values.Leaves("", value, func(_ string, leaf symbolic.Value) {
				if leaf.Kind == symbolic.KindString {
					texts = append(texts, leaf.Text)
				}
			})
		}
	}
	return texts
}
