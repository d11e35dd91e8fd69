package hclscan

import "slices"

// computedCallees lists the local directories that dir, as a root, calls at any
// depth through a source that is built from variables and locals.
func (w *Workspace) computedCallees(dir string) []string {
	return w.computedCalls.get(dir, func() []string {
		if !w.reachesComputedSource(dir, map[string]bool{}) {
			return nil
		}
		root := w.Root(dir)
		root.load()
		var dirs []string
		var visit func(n *callNode)
		visit = func(n *callNode) {
			for b, child := range n.children {
				if child.localDir != "" && b.hasComputedSource() {
					dirs = append(dirs, child.localDir)
				}
				visit(child)
			}
		}
		visit(root.tree)
		slices.Sort(dirs)
		return slices.Compact(dirs)
	})
}

func (w *Workspace) reachesComputedSource(dir string, seen map[string]bool) bool {
	if seen[dir] {
		return false
	}
	seen[dir] = true
	return slices.ContainsFunc(w.module(dir).calls, func(b *block) bool {
		address, _ := literalString(b.argument("source"))
		return b.hasComputedSource() || (isLocalSource(address) && w.reachesComputedSource(w.localDir(dir, address), seen))
	})
}

func (b *block) hasComputedSource() bool {
	_, isLiteral := literalString(b.argument("source"))
	return !isLiteral && b.argument("source") != nil
}
