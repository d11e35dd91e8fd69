// Package link finds which root of a repository writes the state that another
// reads through terraform_remote_state.
package link

import (
	"context"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// DataSource is the type of the block that reads another root's state.
const DataSource = "terraform_remote_state"

// IsDataSource picks those blocks in hclscan.Evaluation.Resources.
func IsDataSource(typ string, data bool) bool { return data && typ == DataSource }

// Root is a root in one environment, with the state that it writes and those that it reads.
type Root struct {
	*hclscan.Root
	Environment string
	Reads       []*Read

	writes state
	// merges lists the environments that the root stands for, if it stands for all of a directory's at once.
	merges []*Root
}

// IsMerged reports whether it is not known which of its environments the root is in.
func (r *Root) IsMerged() bool { return r.merges != nil }

// ReadAt gives the read with an address, or nil.
func (r *Root) ReadAt(address string) *Read {
	if i := slices.IndexFunc(r.Reads, func(read *Read) bool { return read.Address == address }); i >= 0 {
		return r.Reads[i]
	}
	return nil
}

// Read is one instance of a terraform_remote_state block.
type Read struct {
	// Address is the instance's, as hclscan.Resource gives it.
	Address string
	// Writer is the root that writes the state. If it is nil, Why says why, and what to do.
	Writer *Root
	Why    string

	// block is the address without instance keys.
	block string
	state state
}

// Inspect evaluates a root's backend and its terraform_remote_state blocks, and no more than they need.
func Inspect(ctx context.Context, root *hclscan.Root, environment string) *Root {
	inspected := &Root{Root: root, Environment: environment}
	// The root's own check reports whatever goes wrong here.
	root.Evaluate(ctx, hclscan.Options{}, func(e *hclscan.Evaluation) {
		inspected.writes = stateWrittenBy(root.Dir(), e.ExportBackend())
		for r := range e.Resources(IsDataSource) {
			inspected.Reads = append(inspected.Reads, newRead(root.Dir(), e, r))
		}
	})
	return inspected
}

func newRead(dir string, e *hclscan.Evaluation, r *hclscan.Resource) *Read {
	return &Read{Address: r.Address(), block: r.Block(), state: stateReadBy(dir, e, r)}
}

// name is the block's own, as in data.terraform_remote_state.NAME.
func (r *Read) name() string { return r.block[strings.LastIndexByte(r.block, '.')+1:] }

// Label names the root in a sentence.
func (r *Root) Label() string {
	if r.IsMerged() {
		return Label(r.Name(), "environment not known")
	}
	return Label(r.Name(), r.Environment)
}

// Label names a root and its environment, which may be empty, in a sentence.
func Label(root, environment string) string {
	if environment == "" {
		return root
	}
	return root + " (" + environment + ")"
}

// LabelIn names something of a root, given by its Label, as the readers of its state do.
func LabelIn(label, root string) string { return label + " of " + root }

// LocalDirs lists the directories of the state files that the root reads from disk.
func (r *Root) LocalDirs() []string {
	var dirs []string
	for _, read := range r.Reads {
		if read.state.localDir != "" {
			dirs = append(dirs, read.state.localDir)
		}
	}
	return dirs
}
