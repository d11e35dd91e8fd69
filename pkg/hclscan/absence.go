package hclscan

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Absence is a reference, in the user's own code, to something that is not there.
type Absence struct {
	At finding.Range
	// Succeeds holds where the same reference finds what it looks for.
	Succeeds Condition
	// Problem says what is missing, without any secret.
	Problem string
	// OfResource is set if what is missing is a resource's attribute.
	OfResource bool
	// Choices are the names that are there, the nearest first, if they may be shown.
	Choices []string
}

// Absence explains a Failure that selects something which is not there. It returns false for any other
// alternative, and for a reference in code that the user did not write.
func (a Alternative) Absence() (Absence, bool) {
	found := a.value.Absence
	if found == nil || found.Expr == nil || found.Frame.Call.External || (a.field != nil && a.field.failsAround) {
		return Absence{}, false
	}
	switch found.Expr.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
	default:
		return Absence{}, false
	}
	e, from := a.e, found.From
	absence := Absence{At: configs.RangeOf(found.Expr.Range()), Succeeds: e.condition(found.Succeeds)}
	key := strconv.Quote(e.symbols.Show(found.Key))
	if found.Secret {
		key = "of that name"
	}
	switch {
	case from.Node == nil:
		absence.Problem = found.Key + " is not declared"
	case from.Opaque != nil:
		absence.Problem, absence.OfResource = resourceOf(from.Node).Block()+" has no attribute "+key, true
	case a.isFromDescription() && hclsyntax.ValidIdentifier(found.Key):
		// A description's objects have only the attributes that bear on keys.
		return Absence{}, false
	case from.Kind == symbolic.KindMap:
		absence.Problem = "there is no entry " + key
		if !a.Secret {
			absence.Choices = keysNear(e.symbols, from, found.Key)
		}
	case from.Kind == symbolic.KindList && found.Key == "":
		absence.Problem = "the index is past the end of the list"
	case from.Kind == symbolic.KindList:
		absence.Problem = "a list has no attribute " + key + ": select an element first"
	case from.Kind == symbolic.KindNull:
		absence.Problem = "it selects from null"
	case from.IsScalar():
		absence.Problem = "a single value has no attribute or element " + key
	default:
		return Absence{}, false
	}
	return absence, true
}

func (a Alternative) isFromDescription() bool {
	return slices.ContainsFunc(a.Trace().hops, func(h hop) bool { return h.Frame != nil && h.Frame.Call.Described })
}

// keysNear lists a map's keys that may be shown, with the one nearest to a name first.
func keysNear(symbols *symbolic.Symbols, from symbolic.Value, name string) []string {
	var keys []string
	for _, it := range from.Items {
		if !it.Many && (it.KeyTrail == nil || !it.KeyTrail.Secret) {
			keys = append(keys, symbols.Show(it.Key))
		}
	}
	slices.Sort(keys)
	if nearest, ok := suggest.Nearest(symbols.Show(name), keys); ok {
		keys = slices.Insert(slices.DeleteFunc(keys, func(key string) bool { return key == nearest }), 0, nearest)
	}
	return keys
}
