package hclscan

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// callNode is a module call as it stands in one root, before count and for_each.
type callNode struct {
	parent *callNode
	block  *block
	// module is nil if it was not read, for the reason in unread.
	module   *module
	unread   string
	children map[*block]*callNode
	// prefix starts the addresses inside, as in "module.a.module.b.".
	prefix string
	// key names the call in modules.json.
	key string
	// external marks code that is not the user's to edit: installed or described.
	external, described bool
	// localDir is where a local source leads.
	localDir string
	// missing marks a local source that is not there.
	missing bool
}

func isLocalSource(address string) bool {
	address = strings.ReplaceAll(address, `\`, "/")
	return address == "." || address == ".." || strings.HasPrefix(address, "./") || strings.HasPrefix(address, "../")
}

func (w *Workspace) localDir(from, address string) string {
	return w.real(filepath.Join(from, filepath.FromSlash(strings.ReplaceAll(address, `\`, "/"))))
}

// inside resolves a path against the root.
func (r *Root) inside(path string) string {
	return paths.Absolute(r.dir, path)
}

// linker builds a root's tree of calls.
type linker struct {
	root      *Root
	installed map[string]installedModule
	seen      map[*module]bool
	calls     *int
	// constant computes a text from the variables and locals of a module.
	constant func(in *callNode, expr hclsyntax.Expression) (string, bool)
}

func (l linker) link(parent *callNode, depth int) {
	parent.children = make(map[*block]*callNode, len(parent.module.calls))
	for _, b := range parent.module.calls {
		n := &callNode{
			parent: parent, block: b, external: parent.external,
			prefix: parent.prefix + b.address + ".", key: strings.TrimPrefix(parent.key+"."+b.name, "."),
		}
		parent.children[b] = n
		switch *l.calls++; {
		case *l.calls > maxModuleCalls:
			n.unread = fmt.Sprintf("the root passes the limit of %d module calls", maxModuleCalls)
			if *l.calls == maxModuleCalls+1 {
				l.refuse(n, n.unread)
			}
		case depth >= maxModuleDepth:
			l.refuse(n, fmt.Sprintf("%s passes the limit of %d modules inside each other", b.address, maxModuleDepth))
		default:
			l.resolve(n)
		}
		if n.module != nil {
			l.link(n, depth+1)
		}
	}
}

func (l linker) refuse(n *callNode, message string) {
	at := n.visible().block.header
	n.module, n.unread = nil, message
	l.root.problems = append(l.root.problems, finding.Problem{File: at.Filename, Line: at.Start.Line, Message: message})
}

// visible is the nearest call, at or above n, that the user wrote.
func (n *callNode) visible() *callNode {
	for n.parent.external {
		n = n.parent
	}
	return n
}

// header is the first line of a block in n or, outside the user's code, of the
// call that leads there.
func (n *callNode) header(b *block) hcl.Range {
	if n.external {
		return n.visible().block.header
	}
	return b.header
}

func (l linker) resolve(n *callNode) {
	w := l.root.workspace
	address, known := l.text(n, "source")
	constraint, _ := l.text(n, "version")
	installed, isInstalled := l.installed[n.key]
	isInstalled = isInstalled && !n.parent.described
	if !known && isInstalled {
		address = installed.Source
	}
	isStale := isInstalled && !installed.answers(address, constraint)
	var description Description
	describable := false
	dir := ""
	if isLocalSource(address) {
		dir = w.localDir(n.parent.module.dir, address)
		n.localDir = dir
	} else {
		description, describable = w.describe(address, constraint)
		if isInstalled && !isStale {
			dir = w.real(l.root.inside(installed.Dir))
		}
	}
	switch hasFiles := dir != "" && len(w.list(dir).files) > 0; {
	case hasFiles && !description.Always:
		n.module = w.module(dir)
		n.external = n.external || !isLocalSource(address) || strings.Contains(filepath.ToSlash(dir), "/.terraform/")
	case describable:
		n.module, n.external, n.described = w.described(description), true, true
	case isLocalSource(address):
		n.unread, n.missing = fmt.Sprintf("the source of %s holds no Terraform files: check its path", n.block.address), true
	case isStale:
		n.unread = fmt.Sprintf("%s is installed from another source or version: run terraform init to have it read", n.block.address)
	case !known:
		n.unread = fmt.Sprintf("the source of %s is not known: give its variables values, or run terraform init to have it read", n.block.address)
	default:
		n.unread = fmt.Sprintf("%s is not installed: run terraform init to have it read", n.block.address)
	}
	if n.module != nil {
		l.admit(n)
	}
}

// text is the value of a call's source or version, if it has one that is known.
func (l linker) text(n *callNode, argument string) (string, bool) {
	expr := n.block.argument(argument)
	if text, ok := literalString(expr); ok || expr == nil {
		return text, ok
	}
	return l.constant(n.parent, expr)
}

func (w *Workspace) describe(address, constraint string) (Description, bool) {
	switch {
	case address == "":
	case w.settings.DescribeVersion != nil:
		return w.settings.DescribeVersion(address, constraint)
	case w.settings.Describe != nil:
		return w.settings.Describe(address)
	}
	return Description{}, false
}

func (l linker) admit(n *callNode) {
	for above := n.parent; above != nil; above = above.parent {
		if above.module == n.module {
			l.refuse(n, n.block.address+" calls itself, directly or through other modules: break the cycle")
			return
		}
	}
	if !l.seen[n.module] {
		l.seen[n.module] = true
		l.root.problems = append(l.root.problems, n.module.problems...)
		if !n.external {
			l.root.files = append(l.root.files, n.module.files...)
		}
	}
	if len(n.module.problems) > 0 {
		n.module, n.unread = nil, n.block.address+" has a file that could not be read"
	}
}
