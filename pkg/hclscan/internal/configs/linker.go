package configs

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

const (
	maxModuleDepth = 64
	maxModuleCalls = 20_000
)

// linker builds a root's tree of calls.
type linker struct {
	root      *Root
	installed map[string]installedModule
	seen      map[*Module]bool
	calls     *int
	constant  Constants
}

func (l linker) link(parent *Call, depth int) {
	parent.Children = make(map[*Block]*Call, len(parent.Module.Calls))
	for _, b := range parent.Module.Calls {
		n := &Call{
			Parent: parent, Block: b, External: parent.External,
			Prefix: parent.Prefix + b.Address + ".", key: strings.TrimPrefix(parent.key+"."+b.Name, "."),
		}
		parent.Children[b] = n
		switch *l.calls++; {
		case *l.calls > maxModuleCalls:
			n.Unread = fmt.Sprintf("the root passes the limit of %d module calls", maxModuleCalls)
			if *l.calls == maxModuleCalls+1 {
				l.refuse(n, n.Unread)
			}
		case depth >= maxModuleDepth:
			l.refuse(n, fmt.Sprintf("%s passes the limit of %d modules inside each other", b.Address, maxModuleDepth))
		default:
			l.resolve(n)
		}
		if n.Module != nil {
			l.link(n, depth+1)
		}
	}
}

func (l linker) refuse(n *Call, message string) {
	at := n.Visible().Block.Header
	n.Module, n.Unread = nil, message
	l.root.problems = append(l.root.problems, finding.Problem{File: at.Filename, Line: at.Start.Line, Message: message})
}

// resolve finds a call's module: local or installed source, or else a Description. Failing those, it says
// why in n.Unread.
func (l linker) resolve(n *Call) {
	ld := l.root.Loader
	address, known := l.text(n, "source")
	constraint, _ := l.text(n, "version")
	installed, isInstalled := l.installed[n.key]
	isInstalled = isInstalled && !n.Parent.Described
	if !known && isInstalled {
		address = installed.Source
	}
	isStale := isInstalled && !installed.answers(address, constraint)
	var description Description
	describable := false
	dir := ""
	if IsLocalSource(address) {
		dir = ld.LocalDir(n.Parent.Module.Dir, address)
		n.LocalDir = dir
	} else {
		description, describable = ld.describe(address, constraint)
		if isInstalled && !isStale {
			dir = ld.Real(l.root.Inside(installed.Dir))
		}
	}
	switch hasFiles := dir != "" && len(ld.List(dir).Files) > 0; {
	case hasFiles && !description.Always:
		n.Module = ld.Module(dir)
		n.External = n.External || !IsLocalSource(address) || strings.Contains(filepath.ToSlash(dir), "/.terraform/")
	case describable:
		n.Module, n.External, n.Described = ld.described(description), true, true
		if description.Note != "" {
			l.root.notes = append(l.root.notes, description.Note)
		}
	case IsLocalSource(address):
		n.Unread, n.Missing = fmt.Sprintf("the source of %s holds no Terraform files: check its path", n.Block.Address), true
	case isStale:
		n.Unread = fmt.Sprintf("%s is installed from another source or version: run terraform init, or terraform get, which needs no credentials, to have it read", n.Block.Address)
	case !known:
		n.Unread = fmt.Sprintf("the source of %s is not known: give its variables values, or run terraform init to have it read", n.Block.Address)
	default:
		n.Unread = fmt.Sprintf("%s is not installed: run terraform init, or terraform get, which needs no credentials, to have it read", n.Block.Address)
	}
	if n.Module != nil {
		l.admit(n)
	}
}

// text is the value of a call's source or version, if it has one that is known.
func (l linker) text(n *Call, argument string) (string, bool) {
	expr := n.Block.Argument(argument)
	if text, ok := LiteralString(expr); ok || expr == nil {
		return text, ok
	}
	return l.constant(n.Parent, expr)
}

func (ld *Loader) describe(address, constraint string) (Description, bool) {
	switch {
	case address == "":
	case ld.settings.DescribeVersion != nil:
		return ld.settings.DescribeVersion(address, constraint)
	case ld.settings.Describe != nil:
		return ld.settings.Describe(address)
	}
	return Description{}, false
}

// admit adds the files and problems of a call's module to the root. It drops a module that calls itself or
// has a problem.
func (l linker) admit(n *Call) {
	for above := n.Parent; above != nil; above = above.Parent {
		if above.Module == n.Module {
			l.refuse(n, n.Block.Address+" calls itself, directly or through other modules: break the cycle")
			return
		}
	}
	if !l.seen[n.Module] {
		l.seen[n.Module] = true
		l.root.problems = append(l.root.problems, n.Module.Problems...)
		if !n.External {
			l.root.files = append(l.root.files, n.Module.files...)
		}
	}
	if len(n.Module.Problems) > 0 {
		n.Module, n.Unread = nil, n.Block.Address+" has a file that could not be read"
	}
}
