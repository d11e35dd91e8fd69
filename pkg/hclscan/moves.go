package hclscan

import "github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"

// Move is a moved block, or a removed block that keeps its objects.
type Move struct {
	// Module starts the addresses in the module that holds the block, without instance keys, as in "module.a.".
	Module string
	// From and To are relative to that module, with keys quoted by strconv.Quote. A removed block has no To.
	From, To string
}

// Moves lists the moves of the root and of the modules that were read.
func (r *Root) Moves() []Move {
	r.config.Load()
	return appendMoves(nil, r.config.Tree)
}

func appendMoves(moves []Move, n *configs.Call) []Move {
	if n == nil || n.Module == nil {
		return moves
	}
	for _, move := range n.Module.Moves {
		moves = append(moves, Move{n.Prefix, move.From, move.To})
	}
	for _, b := range n.Module.Calls {
		moves = appendMoves(moves, n.Children[b])
	}
	return moves
}

// LacksBlock reports whether the root certainly has no block at a resource's address without instance keys.
func (e *Evaluation) LacksBlock(address string) bool { return e.root.Tree.Lacks(address) }
