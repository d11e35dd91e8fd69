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

// equal holds where two values are equal. It tells a tuple from a list only at
// the top, and there only as far as to say that it does not know.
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
		return truthOf(a.number.Cmp(b.number) == 0)
	case a.kind == kindString:
		return e.sameText(a.text, b.text)
	}
	return e.sameContents(a, b)
}

func truthOf(b bool) formula {
	if b {
		return always
	}
	return never
}

func (e *Evaluation) symbolEquals(unknown, v Value) formula {
	s := unknown.symbol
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
