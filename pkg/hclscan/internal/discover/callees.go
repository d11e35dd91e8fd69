package discover

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// computedCallees lists the local directories that dir, as a root, calls at any
// depth through a source that is built from variables and locals.
func (finder *Finder) computedCallees(dir string) []string {
	return finder.computedCalls.Compute(dir, func() []string {
		if !finder.reachesComputedSource(dir, map[string]bool{}) {
			return nil
		}
		root := finder.NewRoot(dir, dir)
		root.Load()
		var dirs []string
		var visit func(n *configs.Call)
		visit = func(n *configs.Call) {
			for b, child := range n.Children {
				if child.LocalDir != "" && b.HasComputedSource() {
					dirs = append(dirs, child.LocalDir)
				}
				visit(child)
			}
		}
		visit(root.Tree)
		slices.Sort(dirs)
		return slices.Compact(dirs)
	})
}

func (finder *Finder) reachesComputedSource(dir string, seen map[string]bool) bool {
	if seen[dir] {
		return false
	}
	seen[dir] = true
	return slices.ContainsFunc(finder.Module(dir).Calls, func(b *configs.Block) bool {
		address, _ := configs.LiteralString(b.Argument("source"))
		return b.HasComputedSource() || (configs.IsLocalSource(address) && finder.reachesComputedSource(finder.LocalDir(dir, address), seen))
	})
}
