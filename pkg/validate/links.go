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
	isPart := len(targets) > 0 && r.namesFiles() && !r.Shallow && r.Plan == "" && r.State == ""
	if !anyReadsState(targets) && (!isPart || !r.workspace.Mentions(ctx, r.Dir, link.DataSource)) {
		return targets
	}
	// Files pick out a part of the whole run, whose other roots get the same variables.
	searched, rest := r.search(r.Paths), []*target(nil)
	if isPart {
		searched = r.search(nil)
		rest = r.restOfWholeRun(ctx, targets)
	}
	own := inspect(ctx, slices.Concat(targets, rest))
	all := slices.Concat(own, r.otherRoots(ctx, own, searched))
	l := &linker{ctx: ctx, inputs: r.inputs, writers: link.Resolve(all, r.config.Links)}
	r.inputs.Links = l.sourcesFor(all)

	isChecked := map[*link.Root]bool{}
	for _, root := range own[:len(targets)] {
		isChecked[root] = true
	}
	var readers []*target
	for i, root := range own[len(targets):] {
		if l.writers.Reaches(ctx, root, isChecked) {
			readers = append(readers, rest[i])
		}
	}
	if readers == nil {
		return targets
	}
	return r.inOrder(append(targets, readers...))
}

func (r *run) restOfWholeRun(ctx context.Context, targets []*target) []*target {
	isTaken := map[string]bool{}
	for _, t := range targets {
		isTaken[rootID(t.root)] = true
	}
	whole, _ := r.selectTargets(ctx, r.search(nil))
	return slices.DeleteFunc(whole, func(t *target) bool { return isTaken[rootID(t.root)] })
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

// otherRoots finds the repository's roots that the run's own search does not reach.
// They do not get the variables of the command line, which are meant for those that it does.
func (r *run) otherRoots(ctx context.Context, own []*link.Root, searched hclscan.Search) []*link.Root {
	tops := r.placesOfWriters(own)
	isOutside := func(top string) bool {
		return !slices.ContainsFunc(searched.Paths, func(path string) bool { return paths.Inside(paths.Resolved(r.absolute(path)), top) })
	}
	if !r.Shallow && r.Plan == "" && r.State == "" && !slices.ContainsFunc(tops, isOutside) {
		return nil
	}
	repository, err := newRun(Options{Dir: r.Dir, Paths: tops, Env: r.Env, Overlay: r.Overlay, Config: r.Config})
	if err != nil {
		return nil
	}
	r.writersWorkspace = repository.workspace
	isTaken := map[string]bool{}
	for _, root := range own {
		isTaken[root.Dir()] = true
	}
	return inspect(ctx, slices.DeleteFunc(repository.findTargets(ctx), func(t *target) bool { return isTaken[t.root.Dir()] }))
}

// source is the text of a file that the run has read, for a checked root or for a writer.
func (r *run) source(file string) []byte {
	text := r.workspace.Source(file)
	if text == nil && r.writersWorkspace != nil {
		return r.writersWorkspace.Source(file)
	}
	return text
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

// linker summarizes each writer once, after the roots that it reads.
type linker struct {
	ctx       context.Context
	inputs    wiring.Inputs
	writers   *link.Writers
	summaries memo.Map[*link.Root, link.Source]
}

// sourcesFor serves the checks of the roots.
func (l *linker) sourcesFor(roots []*link.Root) wiring.Links {
	byID := map[string]*link.Root{}
	for _, root := range roots {
		byID[rootID(root.Root)] = root
	}
	return func(root *hclscan.Root, e *hclscan.Evaluation, r *hclscan.Resource) (link.Source, bool) {
		if reader := byID[rootID(root)]; reader != nil {
			return l.source(l.writers.ReadIn(reader, e, r))
		}
		return link.Source{}, false
	}
}

func (l *linker) source(read *link.Read) (link.Source, bool) {
	switch {
	case read == nil:
		return link.Source{}, false
	case read.Writer == nil:
		return link.Source{Why: read.Why}, true
	}
	return l.summaries.Compute(read.Writer, func() link.Source {
		inputs := l.inputs
		// A summary follows only the reads that are known to form no cycle.
		inputs.Links = func(_ *hclscan.Root, _ *hclscan.Evaluation, r *hclscan.Resource) (link.Source, bool) {
			return l.source(read.Writer.ReadAt(r.Address()))
		}
		return wiring.Summarize(l.ctx, read.Writer, inputs)
	}), true
}
