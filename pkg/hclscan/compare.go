package hclscan

// isNull holds where a value that is no choice is null.
func (e *Evaluation) isNull(v Value) formula {
	switch v.kind {
	case kindNull:
		return always
	case kindUnknown:
		return e.isNullSymbol(v.symbol)
	}
	return never
}

// equal holds where two values have equal contents. It does not tell a tuple from a list.
func (e *Evaluation) equal(a, b Value) formula {
	e.spend(1)
	if a.kind == kindChoice || b.kind == kindChoice {
		same := never
		for _, x := range e.branches(a) {
			for _, y := range e.branches(b) {
				if both := e.logic.And(x.when, y.when); both != never {
					same = e.logic.Or(same, e.logic.And(both, e.equal(x.value, y.value)))
				}
			}
		}
		return same
	}
	if b.kind == kindUnknown && a.kind != kindUnknown {
		a, b = b, a
	}
	switch {
	case a.kind == kindFailure || b.kind == kindFailure:
		return never
	case b.kind == kindNull:
		return e.isNull(a)
	case a.kind == kindUnknown:
		return e.symbolEquals(a, b)
	case a.kind != b.kind:
		return never
	case a.kind == kindBool:
		return truthOf(a.truth == b.truth)
	case a.kind == kindNumber:
		return truthOf(e.sameNumber(a, b))
	case a.kind == kindString:
		return e.sameText(a.text, b.text)
	}
	return e.sameContents(a, b)
}

// sameNumber compares fractions as Terraform does, by their shortest decimal form.
func (e *Evaluation) sameNumber(a, b Value) bool {
	if same := a.number.Cmp(b.number) == 0; same || a.number.IsInt() || b.number.IsInt() {
		return same
	}
	e.spend(16)
	return scalarText(a) == scalarText(b)
}

func truthOf(b bool) formula {
	if b {
		return always
	}
	return never
}

func (e *Evaluation) symbolEquals(unknown, v Value) formula {
	s := unknown.symbol
	if a, b := s.kind(), v.typeKind(); !a.convertsTo(b) || (a.isPrimitive() && b.isPrimitive() && a != b) {
		return e.logic.And(e.isNullSymbol(s), e.isNull(v))
	}
	switch v.kind {
	case kindBool:
		if v.truth {
			return e.isTrue(s)
		}
		return e.isFalse(s)
	case kindNumber:
		if v.number.Sign() == 0 {
			return e.isZero(s)
		}
		if s.natural {
			return e.logic.Without(e.isLiteral(s, scalarText(v)), e.isZero(s))
		}
		return e.isLiteral(s, scalarText(v))
	case kindString:
		return e.logic.Without(e.sameText(s.token, v.text), e.isNullSymbol(s))
	case kindUnknown:
		return e.sameText(s.token, v.symbol.token)
	}
	return e.logic.Without(e.undecided("==", unknown, v), e.isNullSymbol(s))
}

// undecided is the unknown outcome of a test on operands.
func (e *Evaluation) undecided(test string, operands ...Value) formula {
	return e.isTrue(e.opaque(test, operands...).symbol)
}

func (e *Evaluation) sameContents(a, b Value) formula {
	if a.node == b.node && a.resource != nil {
		return always
	}
	if !a.listable() || !b.listable() {
		return e.undecided("==", a, b)
	}
	if len(a.items) != len(b.items) {
		return never
	}
	e.descend()
	same := always
	others := e.ordered(b)
	for i, it := range e.ordered(a) {
		if it.key != others[i].key {
			same = never
		}
		if same == never {
			break
		}
		same = e.logic.And(same, e.equal(e.force(it.cell), e.force(others[i].cell)))
	}
	e.depth--
	return same
}

// listable reports whether a collection's items are all there is to know of it.
func (v Value) listable() bool { return v.contents != nil && v.exact }

// less holds where a < b, for numbers or unknowns.
func (e *Evaluation) less(a, b Value) formula {
	if a.kind == kindNumber && b.kind == kindNumber {
		return truthOf(a.number.Cmp(b.number) < 0)
	}
	// "length(x) > 0" is the usual way to ask whether x is empty.
	if n, ok := a.wholeNumber(); ok && n <= 0 && b.symbol.natural {
		return e.logic.Or(truthOf(n < 0), e.logic.Not(e.isZero(b.symbol)))
	}
	if n, ok := b.wholeNumber(); ok && n <= 1 && a.symbol.natural {
		return e.logic.And(truthOf(n == 1), e.isZero(a.symbol))
	}
	return e.undecided("<", a, b)
}

// identical is equal as == has it, for values that are no choices.
func (e *Evaluation) identical(a, b Value) formula {
	same := e.equal(a, b)
	if same != never && a.kind == b.kind && (a.kind == kindList || a.kind == kindMap) {
		return e.logic.And(same, e.sameType(a, b))
	}
	return same
}

// sameType holds where two collections with equal contents also have one type,
// which == demands. Types are not tracked, so this is certain only in plain cases.
func (e *Evaluation) sameType(a, b Value) formula {
	if a.node == b.node || (a.flavor == structural && b.flavor == structural && e.isFlat(a) && e.isFlat(b)) {
		return always
	}
	return e.undecided("type", a, b)
}

func (e *Evaluation) isFlat(v Value) bool {
	if !v.listable() {
		return false
	}
	for _, it := range v.items {
		if !e.force(it.cell).isScalar() {
			return false
		}
	}
	return true
}
