package symbolic

import "github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"

// Kind is what is known of the symbol's type.
func (s *Symbol) Kind() configs.TypeKind {
	switch {
	case s.Type != nil:
		return s.Type.Kind
	case s.Natural:
		return configs.TypeNumber
	}
	return configs.TypeAny
}

// Origin is the symbol before any conversion by View. It keeps the comparisons for all its views.
func (s *Symbol) Origin() *Symbol {
	for s.viewOf != nil {
		s = s.viewOf
	}
	return s
}

// View is s converted to a type. It shares the token of s and what is known of
// its contents, so that conditions correlate across a typed variable.
func (st *Symbols) View(s *Symbol, t *configs.Type) *Symbol {
	if t == nil || t.Kind == configs.TypeAny || t.Same(s.Type) || (t.Kind == configs.TypeNumber && s.Kind() == configs.TypeNumber) {
		return s
	}
	for _, view := range s.views {
		if t.Same(view.Type) {
			return view
		}
	}
	st.meter.Spend(2 + len(s.views)/16)
	view := &Symbol{
		Token: s.Token, Label: s.Label, Reason: s.Reason, Variables: s.Variables, Type: t,
		traits: s.traits, LengthOf: s.LengthOf, viewOf: s,
	}
	view.node = Node{Kind: KindUnknown, Symbol: view}
	s.views = append(s.views, view)
	return view
}
