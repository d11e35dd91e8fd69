package hclscan

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// ArgumentSearch picks resources by their arguments, without evaluating any.
type ArgumentSearch struct {
	// TypePrefix starts the types of the resources to look at.
	TypePrefix string
	// InBlock, if set, picks the blocks to look at by their first lines.
	InBlock func(header finding.Range) bool
	// IsOrigin reports whether a resource may give a value that is sought. If it is nil, nothing is Reached. literal
	// reads an argument, and is empty unless that is plain text.
	IsOrigin func(typ string, data bool, literal func(argument string) string) bool
	// IsOriginText and IsOriginVariable do the same for a literal and for a root variable.
	IsOriginText, IsOriginVariable func(string) bool
	// Wanted reports whether an argument makes its resource worth evaluating. It is asked about each.
	Wanted func(typ string, data bool, argument WrittenArgument) bool
}

// WrittenArgument is an argument of a resource, at any depth of its blocks.
type WrittenArgument struct {
	// Path names the blocks around it, and then itself.
	Path  []string
	Range finding.Range
	// Header is the first line of the resource's block.
	Header finding.Range
	// Keys are the keys of the objects that its own expression builds.
	Keys []string
	// Reached is set if an origin's value may be in it.
	Reached bool
}

// SearchArguments yields each instance of the resources that have a wanted
// argument, with all their arguments. It leaves out described modules.
func (e *Evaluation) SearchArguments(search ArgumentSearch) iter.Seq2[*Resource, []WrittenArgument] {
	spread := &configs.Spread{
		Root: e.root, IsOriginText: search.IsOriginText,
		IsOrigin: func(b *configs.Block) bool {
			return search.IsOrigin(b.Type, b.Kind == "data", func(argument string) string {
				text, _ := configs.LiteralString(b.Argument(argument))
				return text
			})
		},
		IsOriginVariable: func(name string) bool {
			return search.IsOriginVariable(name) || search.IsOriginText(string(e.options.Variables[name]))
		},
		Relays: func(b *configs.Block) bool { return !strings.HasPrefix(b.Type, search.TypePrefix) },
	}
	if search.IsOrigin == nil {
		spread = nil
	}
	found := map[*configs.Call]map[*configs.Block][]WrittenArgument{}
	hasWanted := func(n *configs.Call) bool {
		if n.Module == nil || n.Described {
			return false
		}
		for _, b := range n.Module.Resources {
			header := configs.RangeOf(b.Header)
			if !strings.HasPrefix(b.Type, search.TypePrefix) || (search.InBlock != nil && !search.InBlock(header)) {
				continue
			}
			arguments := writtenArguments(spread, n, b.Body, nil, spread.Each(n, b))
			wanted := false
			for i := range arguments {
				arguments[i].Header = header
				wanted = search.Wanted(b.Type, b.Kind == "data", arguments[i]) || wanted
			}
			if wanted {
				if found[n] == nil {
					found[n] = map[*configs.Block][]WrittenArgument{}
				}
				found[n][b] = arguments
			}
		}
		return found[n] != nil
	}
	return func(yield func(*Resource, []WrittenArgument) bool) {
		for r := range e.resourcesIn(hasWanted, func(n *configs.Call, b *configs.Block) bool { return found[n][b] != nil }) {
			if !yield(r, found[r.module.call][r.block]) {
				return
			}
		}
	}
}

func writtenArguments(spread *configs.Spread, n *configs.Call, body *hclsyntax.Body, path []string, iterators configs.Iterators) []WrittenArgument {
	var all []WrittenArgument
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		if expr := body.Attributes[name].Expr; path != nil || !configs.IsMetaArgument(name) {
			all = append(all, WrittenArgument{
				Path: append(slices.Clip(path), name), Range: configs.RangeOf(expr.Range()), Keys: n.Module.LiteralsIn(expr).Keys, Reached: spread.Reaches(n, expr, iterators),
			})
		}
	}
	for _, b := range body.Blocks {
		inner := append(slices.Clip(path), configs.BlockType(b))
		switch forEach := b.Body.Attributes["for_each"]; {
		case path == nil && (b.Type == "lifecycle" || b.Type == "provisioner" || b.Type == "connection"):
		case b.Type != "dynamic":
			all = append(all, writtenArguments(spread, n, b.Body, inner, iterators)...)
		case forEach != nil:
			reached := spread.Reaches(n, forEach.Expr, iterators)
			for _, content := range b.Body.Blocks {
				all = append(all, writtenArguments(spread, n, content.Body, inner, func(name string) bool {
					return (reached && name == configs.IteratorOf(b)) || iterators(name)
				})...)
			}
		}
	}
	return all
}
