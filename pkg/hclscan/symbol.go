package hclscan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// symbol is one value that is not known. Whatever is computed from it in the
// same way is the same symbol again, which is how conditions correlate.
type symbol struct {
	node  node
	token string
	// label names a root variable; reason says why the value is not known.
	label, reason string
	// variables are the root variables that the value comes from.
	variables []string
	typ       *typeSpec
	shape     *Shape

	traits
	lengthOf *symbol
	// viewOf is the symbol that this one is a conversion of.
	viewOf *symbol
	views  []*symbol

	literals map[string]formula
	// taken holds where the symbol equals one of literals.
	taken formula
}

// traits are what a symbol has in common with its views and renamings.
type traits struct {
	notNull, notEmpty bool
	// natural marks a count, which cannot be negative.
	natural bool
	// summary marks a value that stands for each element of a collection.
	summary bool
	// mayVary marks a value whose sources were not all read, and may include a summary.
	mayVary bool
	// solid marks an object that has whatever attribute is asked of it.
	solid bool
	// uncomputed is set for a value that is fixed but beyond the evaluator, and says why.
	uncomputed string
}

func (s *symbol) value() Value { return Value{node: &s.node} }

func (e *Evaluation) newSymbol(reason string) *symbol {
	e.spend(2)
	s := &symbol{token: tokenStart + strconv.Itoa(len(e.symbols)) + tokenEnd, reason: reason, taken: never}
	s.node = node{kind: kindUnknown, symbol: s}
	e.symbols = append(e.symbols, s)
	return s
}

// Unknown makes a new unknown value. The reason is shown to the user.
func (e *Evaluation) Unknown(reason string) Value { return e.newSymbol(reason).value() }

// derive is the symbol that the computation named by key makes of its sources.
// An empty key never names the same computation twice.
func (e *Evaluation) derive(key string, sources ...*symbol) *symbol {
	e.spend(len(key) / bytesPerStep)
	if s, ok := e.derived[key]; ok {
		return s
	}
	s := e.newSymbol("")
	for _, source := range sources {
		if s.reason == "" && source.shape == nil {
			s.reason = source.reason
		}
		s.summary, s.mayVary = s.summary || source.summary, s.mayVary || source.mayVary
		s.variables = union(s.variables, source.variables)
		s.uncomputed = cmp.Or(s.uncomputed, source.uncomputed)
	}
	if s.reason == "" {
		s.reason = e.where() + "the result is known only after apply"
	}
	if key != "" {
		e.derived[key] = s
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

// opaque is the unknown result of an operation on operands.
func (e *Evaluation) opaque(operation string, operands ...Value) Value {
	var key strings.Builder
	key.WriteString(operation)
	var sources []*symbol
	var history *trail
	unread := false
	for _, v := range operands {
		key.WriteByte(0)
		key.WriteString(e.identity(v))
		sources = append(sources, e.symbolsOf(v)...)
		history = blend(history, v.trail)
		unread = unread || !v.isScalar() && v.kind != kindUnknown && v.kind != kindNull
	}
	made := len(e.symbols)
	s := e.derive(key.String(), sources...)
	if len(e.symbols) > made {
		s.uncomputed = e.uncomputedResult(operands)
		s.reason = cmp.Or(s.uncomputed, s.reason)
	}
	s.mayVary = s.mayVary || unread
	return s.value().with(history)
}

// identity is equal for two values only if they are certainly the same.
func (e *Evaluation) identity(v Value) string {
	switch v.kind {
	case kindNull:
		return "null"
	case kindBool, kindNumber:
		return "=" + scalarText(v)
	case kindString:
		return strconv.Itoa(len(v.text)) + ":" + v.text
	case kindUnknown:
		if s := v.symbol; s.viewOf != nil && (s.typ.isPrimitive() || s.typ.kind == typeSet) {
			return s.token + s.kind().name()
		}
		return v.symbol.token
	}
	id, ok := e.identities[v.node]
	if !ok {
		id = len(e.identities)
		e.identities[v.node] = id
	}
	return "#" + strconv.Itoa(id)
}

// symbolsOf finds the symbols at the surface of a value, without computing more of it.
func (e *Evaluation) symbolsOf(v Value) []*symbol {
	switch v.kind {
	case kindUnknown:
		return []*symbol{v.symbol}
	case kindString:
		return e.symbolsIn(v.text)
	case kindList, kindMap:
		if v.contents != nil {
			e.spend(len(v.items) / 16)
			for _, it := range v.items {
				if inner := it.cell.value; inner.node != nil && inner.kind == kindUnknown {
					return []*symbol{inner.symbol}
				}
			}
		}
	}
	return nil
}

// mayFail is an unknown result whose computation could also be rejected, which
// only try and can observe.
func (e *Evaluation) mayFail(v Value) Value {
	if !e.strict || v.kind != kindUnknown {
		return v
	}
	return e.either(e.atom("fails"+v.symbol.token, v.symbol), e.fail("an operation on an unknown value fails"), v)
}

// atom is the unknown truth named by key. An empty key makes a new one.
func (e *Evaluation) atom(key string, about ...*symbol) formula {
	e.spend(1 + len(key)/bytesPerStep)
	if f, ok := e.atoms[key]; ok {
		return f
	}
	atom, f := e.logic.NewAtom(len(about) == 0 || slices.ContainsFunc(about, (*symbol).varies))
	for _, s := range about {
		if len(s.variables) > 0 {
			e.atomVariables[atom] = union(e.atomVariables[atom], s.variables)
		}
		if s.uncomputed != "" {
			e.uncomputedAtoms[atom] = s.uncomputed
		}
	}
	if key != "" {
		e.atoms[key] = f
	}
	return f
}

// isLiteral holds where s equals the literal. It equals at most one.
func (e *Evaluation) isLiteral(s *symbol, literal string) formula {
	s = s.origin()
	f, ok := s.literals[literal]
	if !ok {
		if s.literals == nil {
			s.literals = map[string]formula{}
		}
		f = e.logic.Without(e.atom("", s), s.taken)
		s.literals[literal], s.taken = f, e.logic.Or(s.taken, f)
	}
	return f
}

func (e *Evaluation) isNullSymbol(s *symbol) formula {
	if s.notNull {
		return never
	}
	// No literal text holds a token mark, so this one is free to mean null.
	return e.isLiteral(s, tokenStart)
}

// isEmpty holds where s is an empty string or collection.
func (e *Evaluation) isEmpty(s *symbol) formula {
	if s.notEmpty {
		return never
	}
	return e.isLiteral(s, "")
}

func (e *Evaluation) isZero(s *symbol) formula {
	switch {
	case s.notEmpty:
		return never
	case s.lengthOf != nil:
		return e.isEmpty(s.lengthOf)
	}
	return e.isLiteral(s, "0")
}

func (e *Evaluation) isTrue(s *symbol) formula { return e.isLiteral(s, "true") }

func (e *Evaluation) isFalse(s *symbol) formula {
	return e.logic.Not(e.logic.Or(e.isTrue(s), e.isNullSymbol(s)))
}

// hasElements holds where s is a collection with something in it.
func (e *Evaluation) hasElements(s *symbol) formula {
	return e.logic.Not(e.logic.Or(e.isEmpty(s), e.isNullSymbol(s)))
}

// member is the attribute or element of s at key.
func (e *Evaluation) member(s *symbol, key string) *symbol {
	if s.viewOf != nil {
		e.spend(1)
		return e.view(e.member(s.viewOf, key), s.typ.member(key))
	}
	name := s.token + "." + key
	if m, ok := e.derived[name]; ok {
		return m
	}
	m := e.derive(name, append([]*symbol{s}, e.symbolsIn(key)...)...)
	m.typ = s.typ.member(key)
	return m
}

// hasMember holds where s has an attribute or element at key.
func (e *Evaluation) hasMember(s *symbol, key string) formula {
	switch {
	case s.solid:
		return always
	case s.typ != nil && s.typ.kind == typeObject && IsLiteral(key):
		if s.typ.attribute(key) == nil {
			return never
		}
		return e.logic.Not(e.isNullSymbol(s))
	case key == "0" && s.typ != nil && s.typ.kind == typeList:
		return e.hasElements(s)
	}
	return e.logic.And(e.hasElements(s), e.atom("has"+s.token+key, append(e.symbolsIn(key), s)...))
}

// representative is one item that stands for every element of an unknown collection.
func (e *Evaluation) representative(v Value) item {
	s := v.symbol
	element := e.someElement(s)
	key := element
	if s.kind() != typeSet {
		key = e.derive(s.token+"*key", s)
		key.summary, key.notNull = true, true
	}
	return item{when: e.hasElements(s), many: true, key: key.token, keyTrail: v.trail, cell: ready(element.value()), via: v.trail, rest: v.node}
}

func (e *Evaluation) someElement(s *symbol) *symbol {
	if s.viewOf != nil {
		e.spend(1)
		return e.view(e.someElement(s.viewOf), s.typ.element)
	}
	element := e.derive(s.token+"*", s)
	if element.summary = true; s.typ != nil {
		element.typ = s.typ.element
	}
	return element
}
