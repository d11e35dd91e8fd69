package link

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/config"
)

// Resolve gives each read of the roots its writer among them, or a reason. The
// links that it leaves form no cycle.
func Resolve(roots []*Root, declared []config.Link) {
	byState, byDir := map[string][]*Root{}, map[string][]*Root{}
	for _, root := range roots {
		byDir[root.Dir()] = append(byDir[root.Dir()], root)
		if name := root.writes.name; name != "" {
			byState[name] = append(byState[name], root)
		}
	}
	from := map[[2]string]string{}
	for _, d := range declared {
		from[[2]string{d.Dir, d.RemoteState}] = d.From
	}
	for _, root := range roots {
		for _, read := range root.Reads {
			writers := slices.DeleteFunc(slices.Clone(byState[read.state.name]), func(writer *Root) bool { return !writer.writes.mayShareServer(read.state) })
			if dir, ok := from[[2]string{root.Dir(), read.name()}]; ok {
				// The settings may still tell the declared root's environments apart.
				if writers = slices.DeleteFunc(writers, func(writer *Root) bool { return writer.Dir() != dir }); len(writers) == 0 {
					writers = byDir[dir]
				}
			}
			read.choose(writers, cmp.Or(read.state.workspace, root.Environment))
		}
	}
	cutCycles(roots)
}

// choose picks the writer from the roots whose backend matches.
func (r *Read) choose(writers []*Root, environment string) {
	const advice = "if a root here writes it, name that in a link block of the config; or pass --plan or --state"
	if len(writers) == 0 {
		r.Why = "no root here is known to write the state that " + r.block + " reads: " + advice
		return
	}
	first := writers[0]
	if i := slices.IndexFunc(writers, func(other *Root) bool { return other.Dir() != first.Dir() }); i >= 0 {
		r.Why = fmt.Sprintf("both %s and %s may write the state that %s reads: name one in a link block of the config", first.Name(), writers[i].Name(), r.block)
		return
	}
	if len(writers) > 1 {
		writers = slices.DeleteFunc(slices.Clone(writers), func(writer *Root) bool { return writer.Environment != environment })
	}
	if len(writers) != 1 {
		r.Why = fmt.Sprintf("it is not known which environment of %s writes the state that %s reads: give the two roots' environments the same names", first.Name(), r.block)
		return
	}
	r.Writer = writers[0]
}

// cutCycles takes the writer from each read that lies on a cycle. It finds the
// strongly connected components by Kosaraju's two searches.
func cutCycles(roots []*Root) {
	readers, seen := map[*Root][]*Root{}, map[*Root]bool{}
	var finished []*Root
	var visit func(root *Root)
	visit = func(root *Root) {
		if root == nil || seen[root] {
			return
		}
		seen[root] = true
		for _, read := range root.Reads {
			readers[read.Writer] = append(readers[read.Writer], root)
			visit(read.Writer)
		}
		finished = append(finished, root)
	}
	for _, root := range roots {
		visit(root)
	}
	component := map[*Root]*Root{}
	var assign func(root, leader *Root)
	assign = func(root, leader *Root) {
		if component[root] == nil {
			component[root] = leader
			for _, reader := range readers[root] {
				assign(reader, leader)
			}
		}
	}
	for _, root := range slices.Backward(finished) {
		assign(root, root)
	}
	for _, root := range roots {
		for _, read := range root.Reads {
			if component[read.Writer] == component[root] {
				read.Why = fmt.Sprintf("%s reads the state of %s, which depends on this root's: pass --plan or --state", read.block, read.Writer.Name())
				read.Writer = nil
			}
		}
	}
}

// ReadsFrom reports whether the root reads, however indirectly, the state of a root that passes a test.
func (r *Root) ReadsFrom(test func(*Root) bool) bool {
	seen := map[*Root]bool{nil: true}
	for queue := []*Root{r}; len(queue) > 0; queue = queue[1:] {
		for _, read := range queue[0].Reads {
			if seen[read.Writer] {
				continue
			}
			if test(read.Writer) {
				return true
			}
			seen[read.Writer], queue = true, append(queue, read.Writer)
		}
	}
	return false
}
