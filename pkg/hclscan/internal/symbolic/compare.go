package symbolic

import "github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"

// Equal holds where two values have equal contents. It does not tell a tuple from a list.
func (cx *Context) Equal(a, b Value) logic.Formula {
	cx.Spend(1)
	if a.Kind == KindChoice || b.Kind == KindChoice {
		same := logic.Never
		for _, x := range cx.Branches(a) {
			for _, y := range cx.Branches(b) {
				if both := cx.Logic.And(x.When, y.When); both != logic.Never {
					same = cx.Logic.Or(same, cx.Logic.And(both, cx.Equal(x.Value, y.Value)))
				}
			}
		}
		return same
	}
	if b.Kind == KindUnknown && a.Kind != KindUnknown {
		a, b = b, a
	}
	switch {
	case a.Kind == KindFailure || b.Kind == KindFailure:
		return logic.Never
	case b.Kind == KindNull:
		return cx.Symbols.IsNull(a)
	case a.Kind == KindUnknown:
		return cx.symbolEquals(a, b)
	case a.Kind != b.Kind:
		return logic.Never
	case a.Kind == KindBool:
		return TruthOf(a.Truth == b.Truth)
	case a.Kind == KindNumber:
		return TruthOf(cx.sameNumber(a, b))
	case a.Kind == KindString:
		return cx.Symbols.SameText(a.Text, b.Text)
	}
	return cx.sameContents(a, b)
}

// sameNumber compares fractions as Terraform does, by their shortest decimal form.
func (cx *Context) sameNumber(a, b Value) bool {
	if same := a.Number.Cmp(b.Number) == 0; same || a.Number.IsInt() || b.Number.IsInt() {
		return same
	}
	cx.Spend(16)
	return ScalarText(a) == ScalarText(b)
}

// TruthOf is the condition that always or never holds.
func TruthOf(b bool) logic.Formula {
	if b {
		return logic.Always
	}
	return logic.Never
}

func (cx *Context) symbolEquals(unknown, v Value) logic.Formula {
	s := unknown.Symbol
	if a, b := s.Kind(), v.TypeKind(); !a.ConvertsTo(b) || (a.IsPrimitive() && b.IsPrimitive() && a != b) {
		return cx.Logic.And(cx.Symbols.IsNullSymbol(s), cx.Symbols.IsNull(v))
	}
	switch v.Kind {
	case KindBool:
		if v.Truth {
			return cx.Symbols.isTrue(s)
		}
		return cx.Symbols.isFalse(s)
	case KindNumber:
		if v.Number.Sign() == 0 {
			return cx.Symbols.IsZero(s)
		}
		if s.Natural {
			return cx.Logic.Without(cx.Symbols.equalsLiteral(s, ScalarText(v)), cx.Symbols.IsZero(s))
		}
		return cx.Symbols.equalsLiteral(s, ScalarText(v))
	case KindString:
		if v.Trail != nil && v.Trail.Secret {
			cx.comparedSecrets[v.Text] = true
		}
		return cx.Logic.Without(cx.Symbols.SameText(s.Token, v.Text), cx.Symbols.IsNullSymbol(s))
	case KindUnknown:
		return cx.Symbols.SameText(s.Token, v.Symbol.Token)
	}
	return cx.Logic.Without(cx.Symbols.UnknownTest("==", unknown, v), cx.Symbols.IsNullSymbol(s))
}

// WasSecret reports whether an unknown has been compared with a secret of this text.
func (cx *Context) WasSecret(text string) bool { return cx.comparedSecrets[text] }

func (cx *Context) sameContents(a, b Value) logic.Formula {
	if a.Node == b.Node && a.Opaque != nil {
		return logic.Always
	}
	if !a.Listable() || !b.Listable() {
		return cx.Symbols.UnknownTest("==", a, b)
	}
	if len(a.Items) != len(b.Items) {
		return logic.Never
	}
	cx.Descend()
	same := logic.Always
	others := cx.Ordered(b)
	for i, it := range cx.Ordered(a) {
		if it.Key != others[i].Key {
			same = logic.Never
		}
		if same == logic.Never {
			break
		}
		same = cx.Logic.And(same, cx.Equal(cx.Force(it.Lazy), cx.Force(others[i].Lazy)))
	}
	cx.Ascend()
	return same
}

// Listable reports whether v is a collection whose length, order and keys are all known. The values of its
// items may still be unknown.
func (v Value) Listable() bool { return v.Contents != nil && v.Exact }

// Less holds where a < b, for numbers or unknowns.
func (cx *Context) Less(a, b Value) logic.Formula {
	if a.Kind == KindNumber && b.Kind == KindNumber {
		return TruthOf(a.Number.Cmp(b.Number) < 0)
	}
	// "length(x) > 0" is the usual way to ask whether x is empty.
	if n, ok := a.WholeNumber(); ok && n <= 0 && b.Symbol.Natural {
		return cx.Logic.Or(TruthOf(n < 0), cx.Logic.Not(cx.Symbols.IsZero(b.Symbol)))
	}
	if n, ok := b.WholeNumber(); ok && n <= 1 && a.Symbol.Natural {
		return cx.Logic.And(TruthOf(n == 1), cx.Symbols.IsZero(a.Symbol))
	}
	return cx.Symbols.UnknownTest("<", a, b)
}

// Identical holds where a == b does in Terraform. Unlike Equal, it also compares the types of collections.
// Neither value may be a choice.
func (cx *Context) Identical(a, b Value) logic.Formula {
	same := cx.Equal(a, b)
	if same != logic.Never && a.Kind == b.Kind && (a.Kind == KindList || a.Kind == KindMap) {
		return cx.Logic.And(same, cx.sameType(a, b))
	}
	return same
}

// sameType holds where two collections with equal contents also have one type,
// which == demands. Types are not tracked, so this is certain only in plain cases.
func (cx *Context) sameType(a, b Value) logic.Formula {
	if a.Node == b.Node || (a.Flavor == FlavorStructural && b.Flavor == FlavorStructural && cx.isFlat(a) && cx.isFlat(b)) {
		return logic.Always
	}
	return cx.Symbols.UnknownTest("type", a, b)
}

func (cx *Context) isFlat(v Value) bool {
	if !v.Listable() {
		return false
	}
	for _, it := range v.Items {
		if !cx.Force(it.Lazy).IsScalar() {
			return false
		}
	}
	return true
}
