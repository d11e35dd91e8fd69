package tfjson

import (
	"regexp"
	"slices"
	"strings"
)

// Move is a moved block or, without To, a removed block that keeps its objects.
type Move struct {
	// Module starts the addresses in the module that holds the block, without instance keys.
	Module string
	// From and To are relative to that module.
	From, To string
}

const keyPattern = `\[(?:\d+|"(?:[^"\\]|\\.)*")\]`

var instanceKey = regexp.MustCompile(keyPattern)

// Apply gives a state's objects the addresses that the next plan will, and marks those that it will forget.
func (s *Snapshot) Apply(moves []Move) {
	taken := map[string]bool{}
	for _, r := range s.Resources {
		taken[r.Address] = true
	}
	// Moves may form a chain in any order, and each is made once.
	pending := slices.Clone(moves)
	for before := len(pending) + 1; len(pending) < before; {
		before = len(pending)
		pending = slices.DeleteFunc(pending, func(move Move) bool { return s.move(move, taken) })
	}
	s.Resources = byAddress(s.Resources)
}

// move reports whether any object was moved. As in Terraform, none moves to an address that is taken.
func (s *Snapshot) move(move Move, taken map[string]bool) (moved bool) {
	var pattern *regexp.Regexp
	block := move.Module + instanceKey.ReplaceAllString(move.From, "")
	for _, r := range s.Resources {
		if rest, ok := strings.CutPrefix(r.Block, block); !ok || rest != "" && rest[0] != '.' {
			continue
		}
		if move.To == "" {
			r.Action = Forget
			continue
		}
		if pattern == nil {
			pattern = move.pattern()
		}
		parts := pattern.FindStringSubmatch(r.Address)
		if parts == nil {
			continue
		}
		if address := parts[1] + move.To + parts[2]; !taken[address] {
			taken[r.Address], taken[address], moved = false, true, true
			r.Address, r.Block = address, instanceKey.ReplaceAllString(address, "")
		}
	}
	return moved
}

// pattern matches the addresses that move, and captures what comes before From and after it.
func (m Move) pattern() *regexp.Regexp {
	module := strings.ReplaceAll(regexp.QuoteMeta(m.Module), `\.`, `(?:`+keyPattern+`)?\.`)
	rest := `(?:[.\[].*)?`
	if strings.HasSuffix(m.From, "]") || strings.HasSuffix(m.To, "]") {
		// One instance moves, not the whole block.
		rest = `(?:\..*)?`
	}
	return regexp.MustCompile(`^(` + module + `)` + regexp.QuoteMeta(strings.ToValidUTF8(m.From, "?")) + `(` + rest + `)$`)
}
