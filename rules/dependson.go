package rules

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// sharedDepth counts the calls among some enclosing blocks that also hold an address.
func sharedDepth(enclosing []hclscan.BlockPlace, address string) int {
	depth := 0
	for depth+1 < len(enclosing) && strings.HasPrefix(address, enclosing[depth].Address+".") {
		depth++
	}
	return depth
}

// siblingBlocks finds the two blocks of one module that are, or hold, a use and another resource.
func siblingBlocks(u *model.Use, other *hclscan.Resource) (waiter, target hclscan.BlockPlace) {
	enclosing := u.Resource.Enclosing()
	depth := sharedDepth(enclosing, other.Block())
	return enclosing[depth], other.Enclosing()[depth]
}

// canWaitFor reports whether a depends_on in the user's code can put a use after a resource, without a cycle.
func canWaitFor(u *model.Use, other *hclscan.Resource) bool {
	waiter, target := siblingBlocks(u, other)
	return !target.WaitsFor(waiter)
}

// dependsOnAdvice says how to make a use wait for some resources.
func dependsOnAdvice(u *model.Use, resources []*hclscan.Resource) string {
	var waiters []hclscan.BlockPlace
	names := map[hclscan.BlockPlace][]string{}
	for _, r := range resources {
		waiter, target := siblingBlocks(u, r)
		if names[waiter] == nil {
			waiters = append(waiters, waiter)
		}
		// Within its module, a block goes by the last two parts of its address.
		parts := strings.Split(target.Address, ".")
		if name := strings.Join(parts[len(parts)-2:], "."); !slices.Contains(names[waiter], name) {
			names[waiter] = append(names[waiter], name)
		}
	}
	var edits []string
	for _, waiter := range waiters {
		list := strings.Join(names[waiter], ", ")
		if waiter.DependsOn.File == "" {
			edits = append(edits, "add to "+waiter.Address+at(waiter.Header)+": depends_on = ["+list+"]")
		} else {
			edits = append(edits, "add "+list+" to the depends_on of "+waiter.Address+at(waiter.DependsOn))
		}
	}
	return strings.Join(edits, "; ")
}
