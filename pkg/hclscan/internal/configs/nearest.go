package configs

import (
	"path"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// NearestBlock is the user's block at a resource's address without instance
// keys, or else the last of the user's calls on the way there, or nil.
func (n *Call) NearestBlock(address string) *Block {
	var nearest *Block
	for n != nil && n.Module != nil && !n.External {
		b := n.blockOnTheWayTo(address)
		if b == nil {
			break
		}
		nearest, n = b, n.Children[b]
	}
	return nearest
}

// blockOnTheWayTo is this module's block at an address, or its call that leads there, or nil.
func (n *Call) blockOnTheWayTo(address string) *Block {
	steps := strings.SplitN(strings.TrimPrefix(address, n.Prefix), ".", 3)
	return n.Module.Named[strings.Join(steps[:min(2, len(steps))], ".")]
}

// Start is the first line of the module's first block, in main.tf if that has
// one. An ignore comment can stand above a block, but not above line 1.
func (m *Module) Start() finding.Range {
	isMain := func(at finding.Range) bool { return path.Base(at.File) == "main.tf" }
	var first finding.Range
	for _, b := range m.Named {
		at := RangeOf(b.Header)
		if first.File == "" || isMain(at) && !isMain(first) || isMain(at) == isMain(first) && at.Compare(first) < 0 {
			first = at
		}
	}
	if first.File == "" && len(m.files) > 0 {
		return finding.Range{File: m.files[0], Line: 1, Column: 1, EndLine: 1, EndColumn: 1}
	}
	return first
}

// Lacks reports whether there is certainly no block at a resource's address without instance keys.
func (n *Call) Lacks(address string) bool {
	for n != nil && n.Module != nil && !n.Described && len(n.Module.Problems) == 0 {
		b := n.blockOnTheWayTo(address)
		if b == nil {
			return true
		}
		n = n.Children[b]
	}
	return false
}
