package symbolic

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
)

// Symbols holds the unknowns of one evaluation, and the facts about them that conditions test.
type Symbols struct {
	meter *budget.Meter
	logic *logic.Table
	all   []*Symbol
	// derived and atoms are keyed by the computation or the test that they stand for.
	derived    map[string]*Symbol
	atoms      map[string]logic.Formula
	identities map[*Node]int
	// atomVariables gives the root variables that each atom tests.
	atomVariables map[logic.Atom][]string
	// uncomputedAtoms gives the reason for each atom that tests an uncomputed value.
	uncomputedAtoms map[logic.Atom]string
	doubts          map[*Node]doubt
}

func newSymbols(meter *budget.Meter, table *logic.Table) *Symbols {
	return &Symbols{
		meter: meter, logic: table, derived: map[string]*Symbol{}, atoms: map[string]logic.Formula{}, identities: map[*Node]int{},
		atomVariables: map[logic.Atom][]string{}, uncomputedAtoms: map[logic.Atom]string{}, doubts: map[*Node]doubt{},
	}
}

// Symbol is one value that is not known. Whatever is computed from it in the
// same way is the same symbol again, which is how conditions correlate.
type Symbol struct {
	node  Node
	Token string
	// Label names a root variable, as in var.key. Reason says why the value is not known.
	Label, Reason string
	// Variables are the root variables that the value comes from.
	Variables []string
	Type      *configs.Type
	Shape     *shapematch.Shape
	// Sources and Operands are what the value was computed from.
	Sources  []*Symbol
	Operands []Value
	path     string
	awaited  *Symbol

	traits
	// LengthOf is set if the symbol is the length of another.
	LengthOf *Symbol
	// viewOf is the symbol that this one is a conversion of.
	viewOf *Symbol
	views  []*Symbol

	literals map[string]logic.Formula
	// equalsAnyLiteral holds where the symbol equals one of literals.
	equalsAnyLiteral logic.Formula
}

// traits are the facts about a symbol that its conversions and renamed copies inherit.
type traits struct {
	NotNull, NotEmpty bool
	// HasNoNulls marks a list whose elements are never null.
	HasNoNulls bool
	// Natural marks a count, which cannot be negative.
	Natural bool
	// Summary marks a value that stands for each element of a collection.
	Summary bool
	// mayVary marks a value that may differ from element to element: it was computed from a collection that
	// was not searched for a Summary.
	mayVary bool
	// HasAnyAttribute marks an object that has whatever attribute is asked of it.
	HasAnyAttribute bool
	// Uncomputed is set for a value that is fixed but beyond the evaluator, and says why.
	Uncomputed string
}

// Value is the symbol as an unknown value, without a history.
func (s *Symbol) Value() Value { return Value{Node: &s.node} }

// NewSymbol makes a symbol that is unrelated to any other. The reason is shown to the user.
func (st *Symbols) NewSymbol(reason string) *Symbol {
	st.meter.Spend(2)
	s := &Symbol{Token: shapematch.TokenStart + strconv.Itoa(len(st.all)) + shapematch.TokenEnd, Reason: reason, equalsAnyLiteral: logic.Never}
	s.node = Node{Kind: KindUnknown, Symbol: s}
	st.all = append(st.all, s)
	return s
}

// Unknown makes a new unknown value. The reason is shown to the user.
func (st *Symbols) Unknown(reason string) Value { return st.NewSymbol(reason).Value() }

// Derive is the symbol that the computation named by key makes of its sources.
// An empty key never names the same computation twice.
func (st *Symbols) Derive(key string, sources ...*Symbol) *Symbol {
	st.meter.Spend(len(key) / budget.BytesPerStep)
	if s, ok := st.derived[key]; ok {
		return s
	}
	s := st.NewSymbol("")
	s.Sources = sources
	for _, source := range sources {
		if s.Reason == "" && source.Shape == nil {
			s.Reason, s.awaited = source.Reason, source.Awaited()
		}
		s.Summary, s.mayVary = s.Summary || source.Summary, s.mayVary || source.mayVary
		s.Variables = union(s.Variables, source.Variables)
		s.Uncomputed = cmp.Or(s.Uncomputed, source.Uncomputed)
	}
	if s.Reason == "" {
		s.Reason = st.meter.Where() + "the result is known only after apply"
	}
	if key != "" {
		st.derived[key] = s
	}
	return s
}

// maxNamedVariables keeps the lists short: they serve only to word messages.
const maxNamedVariables = 8

func union(a, b []string) []string {
	if len(a) == 0 {
		return b
	}
	for _, name := range b {
		if len(a) < maxNamedVariables && !slices.Contains(a, name) {
			a = append(a[:len(a):len(a)], name)
		}
	}
	return a
}

// UnknownResult is the unknown result of an operation on operands.
func (st *Symbols) UnknownResult(operation string, operands ...Value) Value {
	var key strings.Builder
	key.WriteString(operation)
	var sources []*Symbol
	var history *Trail
	unread := false
	for _, v := range operands {
		key.WriteByte(0)
		key.WriteString(st.identity(v))
		sources = append(sources, st.symbolsOf(v)...)
		history = blend(history, v.Trail)
		unread = unread || !v.IsScalar() && v.Kind != KindUnknown && v.Kind != KindNull
	}
	made := len(st.all)
	s := st.Derive(key.String(), sources...)
	if len(st.all) > made {
		s.Operands, s.Uncomputed = slices.Clone(operands), st.uncomputedResult(operands)
		s.Reason = cmp.Or(s.Uncomputed, s.Reason)
	}
	s.mayVary = s.mayVary || unread
	return s.Value().WithTrail(history)
}

// identity is equal for two values only if they are certainly the same.
func (st *Symbols) identity(v Value) string {
	switch v.Kind {
	case KindNull:
		return "null"
	case KindBool, KindNumber:
		return "=" + ScalarText(v)
	case KindString:
		return strconv.Itoa(len(v.Text)) + ":" + v.Text
	case KindUnknown:
		if s := v.Symbol; s.viewOf != nil && (s.Type.IsPrimitive() || s.Type.Kind == configs.TypeSet) {
			return s.Token + s.Kind().Name()
		}
		return v.Symbol.Token
	}
	id, ok := st.identities[v.Node]
	if !ok {
		id = len(st.identities)
		st.identities[v.Node] = id
	}
	return "#" + strconv.Itoa(id)
}

// symbolsOf finds the symbols at the surface of a value, without computing more of it.
func (st *Symbols) symbolsOf(v Value) []*Symbol {
	switch v.Kind {
	case KindUnknown:
		return []*Symbol{v.Symbol}
	case KindString:
		return st.SymbolsIn(v.Text)
	case KindList, KindMap:
		if v.Contents != nil {
			st.meter.Spend(len(v.Items) / 16)
			for _, it := range v.Items {
				if inner := it.Lazy.Value; inner.Node != nil && inner.Kind == KindUnknown {
					return []*Symbol{inner.Symbol}
				}
			}
		}
	}
	return nil
}

// member is the attribute or element of s at key.
func (st *Symbols) member(s *Symbol, key string) *Symbol {
	if s.viewOf != nil {
		st.meter.Spend(1)
		return st.View(st.member(s.viewOf, key), s.Type.Member(key))
	}
	name := s.Token + "." + key
	if m, ok := st.derived[name]; ok {
		return m
	}
	m := st.Derive(name, append([]*Symbol{s}, st.SymbolsIn(key)...)...)
	m.Type, m.path, m.NotNull = s.Type.Member(key), st.pathInside(s, key), s.HasNoNulls
	return m
}

// Representative is one item that stands for every element of an unknown collection.
func (st *Symbols) Representative(v Value) Item {
	s := v.Symbol
	element := st.someElement(s)
	key := element
	if s.Kind() != configs.TypeSet {
		key = st.Derive(s.Token+"*key", s)
		key.Summary, key.NotNull = true, true
	}
	return Item{When: st.HasElements(s), Many: true, Key: key.Token, KeyTrail: v.Trail, Lazy: Ready(element.Value()), Via: v.Trail, rest: v.Node}
}

func (st *Symbols) someElement(s *Symbol) *Symbol {
	if s.viewOf != nil {
		st.meter.Spend(1)
		return st.View(st.someElement(s.viewOf), s.Type.Element)
	}
	element := st.Derive(s.Token+"*", s)
	if s.Path() != "" {
		element.path = s.Path() + "[*]"
	}
	if element.Summary = true; s.Type != nil {
		element.Type = s.Type.Element
	}
	return element
}

// MayBeList reports whether the symbol's type allows a list, a set or a tuple.
func (s *Symbol) MayBeList() bool {
	return s.Kind().ConvertsTo(configs.TypeList)
}
