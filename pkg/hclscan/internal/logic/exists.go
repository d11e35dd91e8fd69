package logic

// Exists holds where some values of the chosen atoms make f hold.
func (t *Table) Exists(f Formula, chosen func(Atom) bool) Formula {
	done := map[Formula]Formula{Always: Always, Never: Never}
	var visit func(Formula) Formula
	visit = func(f Formula) Formula {
		result, ok := done[f]
		if !ok {
			t.work()
			n := t.nodes[f]
			if yes, no := visit(n.yes), visit(n.no); chosen(n.atom) {
				result = t.Or(yes, no)
			} else {
				result = t.node(n.atom, yes, no)
			}
			done[f] = result
		}
		return result
	}
	return visit(f)
}
