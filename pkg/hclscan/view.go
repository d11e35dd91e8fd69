package hclscan

// kind is what is known of the symbol's type.
func (s *symbol) kind() typeKind {
	switch {
	case s.typ != nil:
		return s.typ.kind
	case s.natural:
		return typeNumber
	}
	return typeAny
}

// origin is the symbol that holds the literals of s and all its views.
func (s *symbol) origin() *symbol {
	for s.viewOf != nil {
		s = s.viewOf
	}
	return s
}

// view is s converted to a type. It shares the token of s and what is known of
// its contents, so that conditions correlate across a typed variable.
func (e *Evaluation) view(s *symbol, t *typeSpec) *symbol {
	if t == nil || t.kind == typeAny || t.same(s.typ) || (t.kind == typeNumber && s.kind() == typeNumber) {
		return s
	}
	for _, view := range s.views {
		if t.same(view.typ) {
			return view
		}
	}
	e.spend(2 + len(s.views)/16)
	view := &symbol{
		token: s.token, label: s.label, reason: s.reason, variables: s.variables, typ: t,
		traits: s.traits, lengthOf: s.lengthOf, viewOf: s,
	}
	view.node = node{kind: kindUnknown, symbol: view}
	s.views = append(s.views, view)
	return view
}

// convertUnknown gives an unknown a type.
func (e *Evaluation) convertUnknown(v Value, t *typeSpec) Value {
	s := v.symbol
	from := s.kind()
	fromText := from == typeString && s.origin().kind() != t.kind
	var result Value
	switch {
	case from == t.kind && t.isPrimitive():
		return v
	case !from.convertsTo(t.kind):
		result = e.fail("a value has the wrong type").with(v.trail)
	case fromText && t.kind == typeBool:
		result = e.textAsBool(s.token).marked(v.trail)
	case fromText && t.kind == typeNumber:
		result = e.textAsNumber(v)
	case t.kind == typeSet && from != typeSet:
		result = e.unlessMisfit(v, t.kind, e.list(set, []item{e.converted(e.representative(v).keyless(), t.element, nil)}))
	default:
		return e.unlessMisfit(v, t.kind, e.view(s, t).valueLike(v))
	}
	return e.either(e.isNull(v), nullOf(t).with(v.trail), result)
}

// misfit holds where an unknown is neither null nor of a type that converts to kind.
func (e *Evaluation) misfit(s *symbol, kind typeKind) formula {
	from := s.kind()
	if !from.convertsTo(kind) {
		return e.logic.Not(e.isNullSymbol(s))
	}
	if from == typeAny || (from == typeString && kind != typeString) {
		return e.logic.Without(e.atom("misfit"+s.token+kind.name(), s), e.isNullSymbol(s))
	}
	return never
}

// unlessMisfit lets try and can see that v may not convert to kind.
func (e *Evaluation) unlessMisfit(v Value, kind typeKind, result Value) Value {
	if !e.strict {
		return result
	}
	return e.either(e.misfit(v.symbol, kind), e.fail("a value has the wrong type"), result)
}
