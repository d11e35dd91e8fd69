package validate

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/kmscheck/kmscheck/internal/link"
	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/internal/wiring"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// rootID is equal for two roots with the same directory and variable files.
func rootID(root *hclscan.Root) string {
	return strings.Join(append([]string{root.Dir()}, root.VarFiles()...), "\x00")
}

// linkRoots lets each target see into the roots whose states it reads. If the
// targets come from named files, it adds the roots that read theirs.
func (r *run) linkRoots(ctx context.Context, targets []*target) []*target {
	addsReaders := len(targets) > 0 && r.namesFiles() && !r.Shallow && r.Plan == "" && r.State == "" && r.workspace.Mentions(ctx, r.Dir, link.DataSource)
	if !addsReaders && !anyReadsState(targets) {
		return targets
	}
	checked := inspect(ctx, targets)
	all := slices.Concat(checked, r.otherRoots(ctx, checked))
	link.Resolve(all, r.config.Links)
	r.inputs.Links = r.sourcesOf(ctx, all)
	if !addsReaders {
		return targets
	}
	isChecked := map[*link.Root]bool{}
	for _, root := range checked {
		isChecked[root] = true
	}
	var readers []*hclscan.Root
	for _, root := range all[len(checked):] {
		if paths.Inside(r.Dir, root.Dir()) && root.ReadsFrom(func(writer *link.Root) bool { return isChecked[writer] }) {
			readers = append(readers, r.workspace.Root(root.Dir()))
		}
	}
	return r.inOrder(append(targets, r.targetsOf(readers)...))
}

func anyReadsState(targets []*target) bool {
	var found atomic.Bool
	parallel.Each(len(targets), func(i int) {
		if targets[i].root.HasDataSource(link.DataSource) {
			found.Store(true)
		}
	})
	return found.Load()
}

func inspect(ctx context.Context, targets []*target) []*link.Root {
	roots := make([]*link.Root, len(targets))
	parallel.Each(len(targets), func(i int) {
		// A root serves one goroutine, and the target's own is checked while this one is summarized.
		root := targets[i].root
		roots[i] = link.Inspect(ctx, root.With(root.VarFiles()...), targets[i].environment)
	})
	return roots
}

// otherRoots finds the repository's roots that are not being checked. They do not
// get the variables of the command line, which are meant for those that are.
func (r *run) otherRoots(ctx context.Context, checked []*link.Root) []*link.Root {
	tops := r.placesOfWriters(checked)
	isSearched := func(top string) bool {
		return slices.ContainsFunc(r.search(r.Paths).Paths, func(path string) bool { return paths.Inside(paths.Resolved(r.absolute(path)), top) })
	}
	if !r.namesFiles() && !r.Shallow && r.Plan == "" && r.State == "" && !slices.ContainsFunc(tops, func(top string) bool { return !isSearched(top) }) {
		return nil
	}
	repository, err := newRun(Options{Dir: r.Dir, Paths: tops, Env: r.Env, Overlay: r.Overlay, Config: r.Config})
	if err != nil {
		return nil
	}
	isTaken := map[string]bool{}
	for _, root := range checked {
		isTaken[rootID(root.Root)] = true
		if len(r.Variables) > 0 {
			isTaken[root.Dir()+"/"] = true
		}
	}
	return inspect(ctx, slices.DeleteFunc(repository.findTargets(ctx), func(t *target) bool { return isTaken[rootID(t.root)] || isTaken[t.root.Dir()+"/"] }))
}

// placesOfWriters lists the directories to search for the roots that write states.
func (r *run) placesOfWriters(readers []*link.Root) []string {
	var places []string
	add := func(dir string) {
		if !slices.ContainsFunc(places, func(place string) bool { return paths.Inside(place, dir) }) {
			places = append(places, dir)
		}
	}
	for _, root := range readers {
		if top, inRepository := source.RepositoryTop(root.Dir()); inRepository {
			add(top)
			continue
		}
		if paths.Inside(r.Dir, root.Dir()) {
			add(r.Dir)
		} else {
			add(filepath.Dir(root.Dir()))
		}
		for _, dir := range root.LocalDirs() {
			if r.workspace.List(dir).HasCode {
				add(dir)
			}
		}
	}
	for _, declared := range r.config.Links {
		add(declared.From)
	}
	return places
}

// sourcesOf returns what wiring.Inputs needs. Each writer is summarized once, after the roots that it reads.
func (r *run) sourcesOf(ctx context.Context, roots []*link.Root) func(*hclscan.Root) map[string]link.Source {
	byID := map[string]*link.Root{}
	for _, root := range roots {
		byID[rootID(root.Root)] = root
	}
	var summaries memo.Map[*link.Root, link.Source]
	return func(root *hclscan.Root) map[string]link.Source {
		reader := byID[rootID(root)]
		if reader == nil {
			return nil
		}
		sources := map[string]link.Source{}
		for _, read := range reader.Reads {
			sources[read.Address] = link.Source{Why: read.Why}
			if read.Writer != nil {
				sources[read.Address] = summaries.Compute(read.Writer, func() link.Source { return wiring.Summarize(ctx, read.Writer, r.inputs) })
			}
		}
		return sources
	}
}
