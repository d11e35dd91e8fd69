package link

import (
	"fmt"
	"slices"
)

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
