package symbolic

import (
	"fmt"
	"math/big"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// Value is a Terraform value with its history. It is immutable, and belongs to
// the [Context] that made it.
type Value struct {
	*Node
	Trail *Trail
}

// Kind says what a value is.
type Kind uint8

// The kinds of value.
const (
	KindNull Kind = iota
	KindBool
	KindNumber
	KindString
	KindList
	KindMap
	KindUnknown
	// KindChoice is one of several values, none of which is itself a choice.
	KindChoice
	// KindFailure is an expression that Terraform would reject.
	KindFailure
)

// Flavor tells apart the types that share a kind.
type Flavor uint8

// The flavors of list and map.
const (
	FlavorStructural Flavor = iota // tuple or object
	FlavorUniform                  // list or map
	FlavorSet
	// FlavorUnsettled is a collection that Terraform may have made a list or a map, to
	// give it one type with a value that was not computed.
	FlavorUnsettled
)

// Node is a value without its history. Kind says which fields are set.
type Node struct {
	Kind   Kind
	Flavor Flavor
	Truth  bool
	// Catchable marks a failure that arose inside try or can.
	Catchable bool
	// Provided marks an object whose attribute names a provider or a module chose. If the wrong one is read,
	// such as id for guid, the fault is in the code that reads it.
	Provided bool
	// Exact marks a collection whose length, order and keys are all known.
	Exact bool
	// hasSymbolicKey marks a map with a key that is not literal.
	hasSymbolicKey bool
	// HasDistinctKeys marks a map whose keys differ whatever their tokens stand for.
	HasDistinctKeys bool

	// Text is a string, tokens included, or a failure's message.
	Text    string
	Number  *big.Float
	Symbol  *Symbol
	Options []Option
	Opaque  Opaque
	// Absence is set for a failure to select something.
	Absence *Absence
	*Contents
	// Parts are a template's operands, and Encodes is jsonencode's. They let
	// jsondecode give each field its own history.
	Parts   []Value
	Encodes *Value
}

// Contents are the items of a list or a map.
type Contents struct {
	Items []Item
	// Index finds a key in a large map.
	Index  map[string]int
	sorted []Item
}

// Option is one alternative of a choice.
type Option struct {
	When  logic.Formula
	Value Value
}

// Item is an element of a list or an entry of a map.
type Item struct {
	When logic.Formula
	// Many marks an item that stands for one or more like it.
	Many bool
	// Loose marks an item whose position among its neighbours is not known.
	Loose    bool
	Key      string
	KeyTrail *Trail
	Lazy     *Lazy
	// Via is the history of the collections that the item was copied from.
	Via *Trail
	// rest is the unknown map or the resource whose entries a Many item stands for.
	rest *Node
}

// Null is the null value.
func (cx *Context) Null() Value { return Value{Node: &cx.null} }

// String makes a value of text, which may hold tokens.
func (cx *Context) String(text string) Value {
	if len(text) > MaxTextSize {
		return cx.TooMuchText()
	}
	cx.Spend(len(text) / budget.BytesPerStep)
	if s := cx.Symbols.soleSymbol(text); s != nil && s.Shape == nil {
		return s.Value()
	}
	return Value{Node: &Node{Kind: KindString, Text: text}}
}

// TooMuchText reports a string over MaxTextSize, and gives an unknown for it.
func (cx *Context) TooMuchText() Value {
	return cx.GiveUp(fmt.Sprintf("a string passes the value size limit of %d MiB", MaxTextSize>>20))
}

// TooManyElements reports a collection over MaxElements, and gives an unknown for it.
func (cx *Context) TooManyElements() Value {
	return cx.GiveUp(fmt.Sprintf("a collection passes the value size limit of %d elements", MaxElements))
}

// Bool is true or false.
func (cx *Context) Bool(truth bool) Value {
	if truth {
		return Value{Node: &cx.yes}
	}
	return Value{Node: &cx.no}
}

// Number makes a number, or an unknown if it is too large or too small.
func (cx *Context) Number(n *big.Float) Value {
	if !IsOrdinary(n) {
		return cx.GiveUp(fmt.Sprintf("a number passes the number size limit of 2^%d", maxExponent))
	}
	return Value{Node: &Node{Kind: KindNumber, Number: n}}
}

// Int makes a whole number.
func (cx *Context) Int(n int) Value { return cx.Number(new(big.Float).SetInt64(int64(n))) }

// Fail makes a failure. Messages never quote a value, which may be a secret.
func (cx *Context) Fail(message string) Value {
	return Value{Node: &Node{Kind: KindFailure, Text: cx.Where() + message, Catchable: cx.InTry}}
}

// WholeNumber reads a number that is an integer of ordinary size.
func (v Value) WholeNumber() (int, bool) {
	if v.Kind != KindNumber {
		return 0, false
	}
	n, accuracy := v.Number.Int64()
	return int(n), accuracy == big.Exact && n > -1<<53 && n < 1<<53
}

// IsScalar reports whether v is a bool, a number or a string.
func (v Value) IsScalar() bool {
	return v.Kind == KindBool || v.Kind == KindNumber || v.Kind == KindString
}

// WithTrail is v with another history.
func (v Value) WithTrail(t *Trail) Value { return Value{v.Node, t} }

// IsOrdinary reports whether a number is within the limit on size.
func IsOrdinary(n *big.Float) bool {
	exponent := n.MantExp(nil)
	return !n.IsInf() && exponent <= maxExponent && exponent >= -maxExponent
}

// TypeKind is what is known of the type of a value that is no choice.
func (v Value) TypeKind() configs.TypeKind {
	switch v.Kind {
	case KindString:
		return configs.TypeString
	case KindNumber:
		return configs.TypeNumber
	case KindBool:
		return configs.TypeBool
	case KindUnknown:
		return v.Symbol.Kind()
	case KindMap:
		return configs.TypeMap
	case KindList:
		if v.Flavor == FlavorSet {
			return configs.TypeSet
		}
		return configs.TypeList
	}
	return configs.TypeAny
}

// OfType declares that a newly derived unknown is not null, and has a primitive type.
func (v Value) OfType(kind configs.TypeKind) Value {
	if v.Symbol.NotNull = true; v.Symbol.Type == nil {
		v.Symbol.Type = &configs.Type{Kind: kind}
	}
	return v
}

// NormalizedString makes a string that was computed, in the normal form that Terraform keeps all strings in.
func (cx *Context) NormalizedString(text string) Value {
	v := cx.String(cty.NormalizeString(text))
	if v.Kind == KindUnknown {
		return cx.Symbols.View(v.Symbol, &configs.Type{Kind: configs.TypeString}).Value()
	}
	return v
}

// ScalarText is a scalar or an unknown as a template would insert it.
func ScalarText(v Value) string {
	switch v.Kind {
	case KindBool:
		return strconv.FormatBool(v.Truth)
	case KindNumber:
		if n, ok := v.WholeNumber(); ok && (n != 0 || !v.Number.Signbit()) {
			return strconv.Itoa(n)
		}
		return v.Number.Text('f', -1)
	case KindUnknown:
		return v.Symbol.Token
	}
	return v.Text
}
