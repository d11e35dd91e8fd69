package symbolic

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Limits on the size of a value.
const (
	maxAlternatives = 256
	MaxElements     = 100_000
	MaxTextSize     = 4 << 20
	// maxExponent bounds a number's binary exponent: printing takes time and
	// memory in proportion to it.
	maxExponent = 4096
)

// Context makes and combines the values of one evaluation, and charges the work to its meter.
type Context struct {
	*budget.Meter
	Symbols *Symbols
	Logic   *logic.Table
	// InTry is set inside try and can, which observe failures.
	InTry bool

	null, yes, no Node
	// busy holds the lazy values being computed, outermost first.
	busy []*Lazy
	// comparedSecrets holds the secret texts that an unknown has been compared with.
	comparedSecrets map[string]bool
}

// NewContext starts with no unknowns.
func NewContext(meter *budget.Meter) *Context {
	table := &logic.Table{OnWork: func() { meter.Spend(1) }}
	return &Context{
		Meter: meter, Logic: table, Symbols: newSymbols(meter, table),
		yes: Node{Kind: KindBool, Truth: true}, no: Node{Kind: KindBool}, comparedSecrets: map[string]bool{},
	}
}

// Scope evaluates expressions where they were written.
type Scope interface {
	Eval(expr hclsyntax.Expression) Value
}

// Opaque is an object whose attributes cannot be listed, and are computed when asked for: a resource.
type Opaque interface {
	Attribute(name string) Value
	// Everything is the unknown that stands for all that is not known of the object.
	Everything() Value
	// Describes reports whether the object certainly has an attribute.
	Describes(name string) bool
	// Lacks reports whether it certainly has none of that name.
	Lacks(name string) bool
}

// AsTask runs compute, and charges its steps to expr. If they pass the limit, it abandons compute and
// returns instead(v), where v is an uncomputed value with the reason. Since compute may be stopped at any
// step, it must change nothing but lazy values and caches.
func AsTask[T any](cx *Context, expr hclsyntax.Expression, compute func() T, instead func(Value) T) (result T) {
	wasInTry, busy := cx.InTry, len(cx.busy)
	reason := cx.Attempt(expr, func() { result = compute() })
	if reason == "" {
		return result
	}
	// Another task may afford what this one had begun.
	for _, lazy := range cx.busy[busy:] {
		lazy.busy = false
	}
	cx.InTry, cx.busy = wasInTry, cx.busy[:busy]
	return instead(cx.Symbols.Uncomputed(reason))
}

// GiveUp reports a problem, and goes on with an unknown in the value's place.
func (cx *Context) GiveUp(message string) Value {
	cx.Report(message)
	return cx.Symbols.Uncomputed(cx.Where() + message)
}

// MayFail marks the unknown result of an operation that Terraform might reject. Inside try and can it adds
// a failure as an alternative. Elsewhere it returns v as it is.
func (cx *Context) MayFail(v Value) Value {
	if !cx.InTry || v.Kind != KindUnknown {
		return v
	}
	return cx.Either(cx.Symbols.Atom("fails"+v.Symbol.Token, v.Symbol), cx.Fail("an operation on an unknown value fails"), v)
}
