package configs

import (
	"maps"
	"slices"
)

// findLocalCycle reports locals that depend on each other, even if no consumer
// reads them: such a module can never be applied.
func (m *Module) findLocalCycle() {
	type visit struct {
		name string
		next []string
	}
	const open, done = 1, 2
	state := make(map[string]int, len(m.Locals))
	// An explicit stack, since a chain of locals can be of any length.
	stack := []visit{{next: slices.Sorted(maps.Keys(m.Locals))}}
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if len(top.next) == 0 {
			state[top.name], stack = done, stack[:len(stack)-1]
			continue
		}
		name := top.next[0]
		top.next = top.next[1:]
		switch local := m.Locals[name]; state[name] {
		case done:
		case open:
			m.problem(local.NameRange, "local."+name+" depends on itself through local."+top.name+": break the cycle")
			return
		default:
			state[name] = open
			v := visit{name: name}
			for _, read := range m.mentionsIn(local.Expr) {
				if read.Local != nil {
					v.next = append(v.next, read.Local.Name)
				}
			}
			stack = append(stack, v)
		}
	}
}
