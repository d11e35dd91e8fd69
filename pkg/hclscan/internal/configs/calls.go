package configs

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// Call is a module call as it stands in one root, before count and for_each.
type Call struct {
	Parent *Call
	Block  *Block
	// Module is nil if it was not read, for the reason in Unread.
	Module   *Module
	Unread   string
	Children map[*Block]*Call
	// Prefix starts the addresses inside, as in "module.a.module.b.".
	Prefix string
	// key names the call in modules.json.
	key string
	// External marks code that is not the user's to edit. That is an installed module or, if Described is set
	// too, a Description.
	External, Described bool
	// LocalDir is where a local source leads.
	LocalDir string
	// Missing marks a local source that is not there.
	Missing bool
}

// IsLocalSource reports whether a module's source is a relative path.
func IsLocalSource(address string) bool {
	address = strings.ReplaceAll(address, `\`, "/")
	return address == "." || address == ".." || strings.HasPrefix(address, "./") || strings.HasPrefix(address, "../")
}

// LocalDir is the real directory that a local source leads to.
func (ld *Loader) LocalDir(from, address string) string {
	return ld.Real(filepath.Join(from, filepath.FromSlash(strings.ReplaceAll(address, `\`, "/"))))
}

// Visible is the nearest call, at or above n, that the user wrote.
func (n *Call) Visible() *Call {
	for n.Parent.External {
		n = n.Parent
	}
	return n
}

// Header is the first line of a block in n or, outside the user's code, of the
// call that leads there.
func (n *Call) Header(b *Block) hcl.Range {
	if n.External {
		return n.Visible().Block.Header
	}
	return b.Header
}

// UnreadInputs lists the arguments of a call that no evaluated code receives.
func (n *Call) UnreadInputs() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(n.Block.Body.Attributes)), func(name string) bool {
		return IsMetaArgument(name) || (n.Module != nil && n.Module.Variables[name] != nil)
	})
}

// IsWithin reports whether n is outer or is called from it.
func (n *Call) IsWithin(outer *Call) bool {
	for n != nil && n != outer {
		n = n.Parent
	}
	return n != nil
}
