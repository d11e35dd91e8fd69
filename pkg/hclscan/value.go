package hclscan

import (
	"fmt"
	"math/big"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

type formula = logic.Formula

const (
	always = logic.True
	never  = logic.False
)

// Value is a Terraform value with its history. It is immutable, and belongs to
// the [Evaluation] that made it.
type Value struct {
	*node
	trail *trail
}

type kind uint8

const (
	kindNull kind = iota
	kindBool
	kindNumber
	kindString
	kindList
	kindMap
	kindUnknown
	// kindChoice is one of several values, none of which is itself a choice.
	kindChoice
	// kindFailure is an expression that Terraform would reject.
	kindFailure
)

// flavor tells apart the types that share a kind.
type flavor uint8

const (
	structural flavor = iota // tuple or object
	uniform                  // list or map
	set
	// unsettled is a collection that Terraform may have made a list or a map, to
	// give it one type with a value that was not computed.
	unsettled
)

type node struct {
	kind   kind
	flavor flavor
	truth  bool
	// catchable marks a failure that arose inside try or can.
	catchable bool
	// provided marks an object whose attribute names a provider or a module
	// chose, so that picking one is a decision of the code that picks.
	provided bool
	// exact marks a collection whose length, order and keys are all known.
	exact bool
	// symbolic marks a map with a key that is not literal.
	symbolic bool
	// distinct marks a map whose keys differ whatever their tokens stand for.
	distinct bool

	// text is a string, tokens included, or a failure's message.
	text     string
	number   *big.Float
	symbol   *symbol
	options  []option
	resource *Resource
	*contents
	// parts are a template's operands, and encodes is jsonencode's. They let
	// jsondecode give each field its own history.
	parts   []Value
	encodes *Value
}

type contents struct {
	items []item
	// index finds a key in a large map.
	index  map[string]int
	sorted []item
}

// option is one alternative of a choice.
type option struct {
	when  formula
	value Value
}

// item is an element of a list or an entry of a map.
type item struct {
	when formula
	// many marks an item that stands for one or more like it.
	many bool
	// loose marks an item whose position among its neighbours is not known.
	loose    bool
	key      string
	keyTrail *trail
	cell     *cell
	// via is the history of the collections that the item was copied from.
	via *trail
	// rest is the unknown map or the resource whose entries a many item stands for.
	rest *node
}

// cell is a value that is computed when first needed.
type cell struct {
	value   Value
	compute func() Value
	busy    bool
}

func ready(v Value) *cell { return &cell{value: v} }

// delay puts off compute, except inside try and can, which must see it fail.
func (e *Evaluation) delay(compute func() Value) *cell {
	e.spend(1)
	if e.strict {
		return ready(compute())
	}
	return &cell{compute: compute}
}

func (e *Evaluation) force(c *cell) Value {
	if c.compute == nil {
		return c.value
	}
	if c.busy {
		return e.giveUp("this value depends on itself: break the cycle")
	}
	strict := e.strict
	c.busy, e.strict, e.busy = true, false, append(e.busy, c)
	e.descend()
	c.value = c.compute()
	e.depth--
	c.compute, e.strict, e.busy = nil, strict, e.busy[:len(e.busy)-1]
	return c.value
}

func (e *Evaluation) valueOf(it item) Value { return e.force(it.cell).through(it.via) }

// Null is the null value.
func (e *Evaluation) Null() Value { return Value{node: &e.null} }

// String makes a value of text, which may hold tokens.
func (e *Evaluation) String(text string) Value {
	if len(text) > maxTextSize {
		return e.tooMuchText()
	}
	e.spend(len(text) / bytesPerStep)
	if s := e.soleSymbol(text); s != nil && s.shape == nil {
		return s.value()
	}
	return Value{node: &node{kind: kindString, text: text}}
}

func (e *Evaluation) tooMuchText() Value {
	return e.giveUp(fmt.Sprintf("a string passes the value size limit of %d MiB", maxTextSize>>20))
}

func (e *Evaluation) tooManyElements() Value {
	return e.giveUp(fmt.Sprintf("a collection passes the value size limit of %d elements", maxElements))
}

func (e *Evaluation) bool(truth bool) Value {
	if truth {
		return Value{node: &e.yes}
	}
	return Value{node: &e.no}
}

func (e *Evaluation) number(n *big.Float) Value {
	if !isOrdinary(n) {
		return e.giveUp(fmt.Sprintf("a number passes the number size limit of 2^%d", maxExponent))
	}
	return Value{node: &node{kind: kindNumber, number: n}}
}

func (e *Evaluation) int(n int) Value { return e.number(new(big.Float).SetInt64(int64(n))) }

// fail makes a failure. Messages never quote a value, which may be a secret.
func (e *Evaluation) fail(message string) Value {
	return Value{node: &node{kind: kindFailure, text: e.where() + message, catchable: e.strict}}
}

// wholeNumber reads a number that is an integer of ordinary size.
func (v Value) wholeNumber() (int, bool) {
	if v.kind != kindNumber {
		return 0, false
	}
	n, accuracy := v.number.Int64()
	return int(n), accuracy == big.Exact && n > -1<<53 && n < 1<<53
}

func (v Value) isScalar() bool {
	return v.kind == kindBool || v.kind == kindNumber || v.kind == kindString
}

func (v Value) with(t *trail) Value { return Value{v.node, t} }
