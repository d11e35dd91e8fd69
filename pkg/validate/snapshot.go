package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// loadSnapshot reads the plan or the state. One that cannot be used is a
// problem, and the root is then checked without it.
func (r *run) loadSnapshot(ctx context.Context, targets []*target) error {
	path := cmp.Or(r.Plan, r.State)
	if path == "" || len(targets) == 0 {
		return nil
	}
	if len(targets) > 1 {
		return fmt.Errorf("a plan or a state belongs to one root, but there are %d here (%s, %s, ...): name its directory, or the variable file of its environment",
			len(targets), targets[0].label(), targets[1].label())
	}
	name := path
	if path == "-" {
		name = "standard input"
	}
	type result struct {
		snapshot *tfjson.Snapshot
		err      error
	}
	// Reading a pipe can block for good, and must not outlast ctx.
	done := make(chan result, 1)
	go func() {
		snapshot, err := r.readSnapshot(path)
		done <- result{snapshot, err}
	}()
	select {
	case <-ctx.Done():
	case read := <-done:
		if read.err == nil {
			applyMoves(read.snapshot, targets[0].root)
			read.err = belongsTo(read.snapshot, targets[0].root)
		}
		if read.err != nil {
			r.problem(name, read.err.Error())
		} else {
			r.inputs.Snapshot = read.snapshot
		}
	}
	return nil
}

func (t *target) label() string {
	if t.environment != "" {
		return t.root.Name() + " in " + t.environment
	}
	return t.root.Name()
}

func (r *run) readSnapshot(path string) (*tfjson.Snapshot, error) {
	in := r.Stdin
	if path != "-" {
		file, err := os.Open(r.absolute(path))
		if err != nil {
			return nil, errors.New("cannot be read: " + source.Cause(err))
		}
		defer file.Close()
		in = file
	} else if in == nil {
		return nil, errors.New("is not available: name a file")
	}
	if r.Plan != "" {
		return tfjson.ReadPlan(in)
	}
	return tfjson.ReadState(in)
}

// applyMoves brings a state up to date with the root's moved and removed blocks. A plan is so already.
func applyMoves(snapshot *tfjson.Snapshot, root *hclscan.Root) {
	if snapshot.Plan {
		return
	}
	var moves []tfjson.Move
	for _, move := range root.Moves() {
		moves = append(moves, tfjson.Move(move))
	}
	snapshot.Apply(moves)
}

// belongsTo rejects a snapshot that has nothing in common with the root.
func belongsTo(snapshot *tfjson.Snapshot, root *hclscan.Root) error {
	other := fmt.Errorf("belongs to another root than %s: run \"terraform show -json\" in that directory, or name the root that it was made from", root.Name())
	if slices.ContainsFunc(slices.Collect(maps.Keys(snapshot.Variables)), func(name string) bool { return !root.DeclaresVariable(name) }) {
		return other
	}
	// Unrelated roots often share a data source, so those count only if there is nothing else.
	for _, data := range []bool{false, true} {
		seen := false
		for _, resource := range snapshot.Resources {
			parts := strings.Split(resource.Block, ".")
			isRootData := parts[0] == "data"
			if isRootData != data || resource.Action == tfjson.Delete || resource.Action == tfjson.Forget {
				continue
			}
			if !isRootData {
				parts = parts[:min(2, len(parts))]
			}
			if seen = true; root.DeclaresBlock(strings.Join(parts, ".")) {
				return nil
			}
		}
		if seen {
			return other
		}
	}
	return nil
}
