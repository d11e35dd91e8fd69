package hclscan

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

	e     *Evaluation
	value Value
	field *Field
}

// Value is the alternative as a value, with its history.
func (a Alternative) Value() Value { return a.value }

// Alternatives lists what v may be.
func (e *Evaluation) Alternatives(v Value) []Alternative { return e.alternatives(always, v) }

func (e *Evaluation) alternatives(within formula, v Value) []Alternative {
	var all []Alternative
	for _, o := range e.branches(v) {
		when, v := e.logic.And(within, o.when), o.value
		a := Alternative{When: e.condition(when), e: e, value: v}
		if t := v.trail; t != nil {
			if a.Secret = t.secret; t.defaulted != nil {
				a.Default = t.defaulted.name
			}
		}
		switch {
		case when == never:
			continue
		case v.kind == kindFailure:
			a.Kind, a.Reason = Failure, e.failureReason(v)
		case v.kind == kindUnknown && e.logic.Without(when, e.isNull(v)) == never:
			a.Kind = Null
		case v.kind == kindUnknown:
			a.Kind, a.Text, a.Reason = Unknown, v.symbol.token, v.symbol.reason
		case v.isScalar():
			a.Kind, a.Text = Text, scalarText(v)
			if s := e.freeSymbol(a.Text); s != nil {
				a.Reason = s.reason
			}
		case v.kind != kindNull:
			a.Kind = Collection
		}
		all = append(all, a)
	}
	return all
}

// Elements lists what the elements of a list or set may be, each under the
// condition that it is there.
func (e *Evaluation) Elements(v Value) []Alternative {
	f := e.newFaults()
	var all []Alternative
	for _, it := range f.elements(v) {
		all = append(all, e.alternatives(it.when, e.valueOf(it))...)
	}
	return all
}

// Either is a or b, by a new unknown condition.
func (e *Evaluation) Either(a, b Value) Value { return e.either(e.atom(""), a, b) }
