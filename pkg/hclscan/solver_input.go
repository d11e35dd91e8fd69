package hclscan

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// input is a root variable, or an attribute of one, that a Solver can set.
type input struct {
	symbols *symbolic.Symbols
	logic   *logic.Table
	path    string
	symbol  *symbolic.Symbol
	// value is the one that it was given.
	value symbolic.Value
}

// literal spells the given value as a symbol's literals do, if it is one that they can tell apart.
func (in *input) literal() (string, bool) {
	switch v := in.value; {
	case v.Kind == symbolic.KindNull:
		return symbolic.NullLiteral, true
	case v.IsScalar():
		return symbolic.ScalarText(v), true
	default:
		return "", v.Contents != nil && len(v.Items) == 0
	}
}

// literalOf spells one of an input's choices as a symbol's literals do.
func literalOf(v cty.Value) (string, bool) {
	switch {
	case !v.IsKnown():
		return "", false
	case v.IsNull():
		return symbolic.NullLiteral, true
	case v.Type() == cty.Bool:
		return strconv.FormatBool(v.True()), true
	case v.Type() == cty.Number:
		return v.AsBigFloat().Text('f', -1), true
	case v.Type() == cty.String:
		return v.AsString(), true
	}
	return "", true
}

func isBlankLiteral(literal string) bool { return literal == "" || literal == symbolic.NullLiteral }

// isBlank reports whether the given value is null or empty.
func (in *input) isBlank() bool {
	literal, ok := in.literal()
	return ok && isBlankLiteral(literal)
}

func (in *input) equals(literal string, isLiteral bool) logic.Formula {
	if isLiteral {
		return in.symbols.Is(in.symbol, literal)
	}
	return in.symbols.IsOther(in.symbol)
}

func (in *input) is(v cty.Value) logic.Formula { return in.equals(literalOf(v)) }

func (in *input) isUnchanged() logic.Formula { return in.equals(in.literal()) }

// isSetTo is like is, but an unknown value may be any literal that is not blank.
func (in *input) isSetTo(v cty.Value) logic.Formula {
	if v.IsKnown() {
		return in.is(v)
	}
	blank := logic.Never
	for _, literal := range in.symbol.Literals() {
		if isBlankLiteral(literal) {
			blank = in.logic.Or(blank, in.symbols.Is(in.symbol, literal))
		}
	}
	return in.logic.Not(blank)
}

// kind is the declared type or, failing that, the type that the value or its uses show.
func (in *input) kind() configs.TypeKind {
	kind := in.symbol.Kind()
	if kind == configs.TypeAny {
		kind = in.value.TypeKind()
	}
	if kind == configs.TypeAny && slices.Contains(in.symbol.Literals(), "true") {
		return configs.TypeBool
	}
	return kind
}

// choices lists values of each kind that the code tells apart, the most natural first.
func (in *input) choices() []cty.Value {
	kind, literals := in.kind(), in.symbol.Literals()
	var named, digits, blanks []cty.Value
	for _, literal := range literals {
		number, err := cty.ParseNumberVal(literal)
		switch {
		case literal == symbolic.NullLiteral:
			blanks = append(blanks, cty.NullVal(cty.DynamicPseudoType))
		case kind == configs.TypeBool:
		case kind == configs.TypeNumber:
			if err == nil {
				named = append(named, number)
			}
		case literal == "":
			blanks = append(blanks, emptyOf(kind))
		case kind != configs.TypeString && kind != configs.TypeAny:
		case err == nil:
			digits = append(digits, cty.StringVal(literal))
		default:
			named = append(named, cty.StringVal(literal))
		}
	}
	// A text that is taken for a bool should be "true" rather than "1".
	named = append(named, digits...)
	current, given := in.literal()
	switch {
	case kind == configs.TypeBool:
		return []cty.Value{cty.True, cty.False}
	case kind == configs.TypeNumber:
		return slices.Concat(named, []cty.Value{cty.NumberIntVal(1), cty.DynamicVal}, blanks)
	case given && current == "true":
		// Old code keeps its switches in strings.
		named = append(named, cty.StringVal("false"))
	case in.isBlank():
		return slices.Concat([]cty.Value{cty.DynamicVal}, named, blanks)
	}
	return slices.Concat(named, []cty.Value{cty.DynamicVal}, blanks)
}

func emptyOf(kind configs.TypeKind) cty.Value {
	switch {
	case kind == configs.TypeString || kind == configs.TypeAny:
		return cty.StringVal("")
	case kind.ConvertsTo(configs.TypeList):
		return cty.EmptyTupleVal
	}
	return cty.EmptyObjectVal
}
