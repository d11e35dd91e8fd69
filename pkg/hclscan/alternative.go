package hclscan

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Kind says what an Alternative is.
type Kind uint8

const (
	// Null is the null value.
	Null Kind = iota
	// Text is a string, or a number or a bool written as one. It may hold tokens.
	Text
	// Unknown may be anything.
	Unknown
	// Collection is a list, a map or a whole resource.
	Collection
	// Failure is an expression that Terraform would reject.
	Failure
)

// Alternative is one thing that a value may be.
type Alternative struct {
	When Condition
	Kind Kind
	// Text is the text or, for an Unknown, its token.
	Text string
	// Reason says why the value, or a part of its text, is not known.
	Reason string
	// Secret is set if the text may not be printed.
	Secret bool
	// Default names a root variable whose default shaped the value.
	Default string
	// Awaits is set if the value is unknown because a root variable has no value. It names that variable, or a
	// part of it such as var.kms.key. IsAwaited is set if the value is that very variable or part, and not
	// something computed from it.
	Awaits    string
	IsAwaited bool

	e     *Evaluation
	value symbolic.Value
	field *Field
}

// Value is the alternative as a value, with its history.
func (a Alternative) Value() Value { return Value{a.value} }

// IsCollection reports whether the alternative is a Collection, or an Unknown whose type makes it one.
func (a Alternative) IsCollection() bool {
	if a.Kind != Unknown || a.value.Node == nil || a.value.Symbol == nil {
		return a.Kind == Collection
	}
	return !slices.Contains([]configs.TypeKind{configs.TypeAny, configs.TypeString, configs.TypeNumber, configs.TypeBool}, a.value.Symbol.Kind())
}

// Alternatives lists what v may be.
func (e *Evaluation) Alternatives(v Value) []Alternative {
	return e.alternatives(logic.Always, v.inner)
}

// alternatives lists what v may be where the condition within holds.
func (e *Evaluation) alternatives(within logic.Formula, v symbolic.Value) []Alternative {
	var all []Alternative
	for _, o := range e.values.Branches(v) {
		when, v := e.logic.And(within, o.When), o.Value
		a := Alternative{When: e.condition(when), e: e, value: v}
		if t := v.Trail; t != nil {
			if a.Secret = t.Secret; t.Defaulted != nil {
				a.Default = t.Defaulted.Name
			}
		}
		switch {
		case when == logic.Never:
			continue
		case v.Kind == symbolic.KindFailure:
			a.Kind, a.Reason = Failure, symbolic.FailureReason(v)
		case v.Kind == symbolic.KindUnknown && e.logic.Without(when, e.symbols.IsNull(v)) == logic.Never:
			a.Kind = Null
		case v.Kind == symbolic.KindUnknown:
			a.Kind, a.Text, a.Reason = Unknown, v.Symbol.Token, v.Symbol.Reason
			a.Awaits, a.IsAwaited = awaitedBy(v.Symbol), v.Symbol.Path() != ""
		case v.IsScalar():
			a.Kind, a.Text = Text, symbolic.ScalarText(v)
			if s := e.symbols.FreeSymbol(a.Text); s != nil {
				a.Reason, a.Awaits = s.Reason, awaitedBy(s)
			}
		case v.Kind != symbolic.KindNull:
			a.Kind = Collection
		}
		all = append(all, a)
	}
	return all
}

func awaitedBy(s *symbolic.Symbol) string {
	if awaited := s.Awaited(); awaited != nil {
		return awaited.Path()
	}
	return ""
}

// Elements lists what the elements of a list or set may be, each under the
// condition that it is there.
func (e *Evaluation) Elements(v Value) []Alternative {
	f := e.values.NewFailureSet()
	var all []Alternative
	for _, it := range f.Elements(v.inner) {
		all = append(all, e.alternatives(it.When, e.values.ValueOf(it))...)
	}
	return all
}

// IsUnsetVariable reports whether the alternative is the root variable of that name, which has no value.
func (a Alternative) IsUnsetVariable(name string) bool {
	if a.Kind != Unknown {
		return false
	}
	s := a.e.variables.unknown[name]
	return s != nil && a.Text == s.Token
}
