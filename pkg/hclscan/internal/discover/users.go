package discover

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// addUsers adds those roots of the working directory that use the files, and
// returns what else it learned of them.
func (d *discovery) addUsers(files []string) Found {
	var found Found
	for _, file := range files {
		if !configs.IsTerraformFile(file) {
			found.DataFiles = append(found.DataFiles, file)
		}
	}
	index := d.newIndex(files, len(found.DataFiles) > 0)
	var holders, readers []string
	used := map[string]bool{}
	for _, file := range files {
		holders = append(holders, index.holders[d.finder.Real(file)]...)
		loaders := index.loaders[d.finder.Real(file)]
		for _, dir := range loaders {
			d.addRoot(dir, "")
		}
		used[file] = len(loaders) > 0 || d.knownVarFiles[d.finder.Real(file)] || index.addVarFile(file)
	}
	reached := map[string]bool{}
	for _, dir := range index.rootsUsing(holders) {
		d.addRoot(dir, "")
		reached[dir] = true
		d.markCallees(dir, reached)
	}

	if len(found.DataFiles) > 0 {
		readers = index.mayRead(found.DataFiles)
	}
	read := map[string]bool{}
	for _, dir := range index.rootsUsing(readers) {
		if written := index.filesReadBy(dir); slices.ContainsFunc(found.DataFiles, func(file string) bool { return written[d.finder.Real(file)] }) {
			d.addRoot(dir, "")
			maps.Copy(read, written)
		} else if d.roots[[2]string{dir, ""}] == nil {
			found.MayRead = append(found.MayRead, d.newRoot(dir, ""))
		}
	}
	for _, file := range files {
		target := d.finder.Real(file)
		if !used[file] && !read[target] && !slices.ContainsFunc(index.holders[target], func(dir string) bool { return reached[dir] }) {
			found.Unused = append(found.Unused, file)
		}
	}
	return found
}

// HasRootVariable reports whether a root of the working directory declares the
// variable. Of search, it takes only KnownRoots.
func (finder *Finder) HasRootVariable(ctx context.Context, search Search, name string) bool {
	index := finder.newDiscovery(ctx, search).newIndex(nil, false)
	for _, dir := range slices.Sorted(maps.Keys(index.searched)) {
		if finder.mentions(dir, name) && finder.Module(dir).Variables[name] != nil && slices.Contains(index.rootsUsing([]string{dir}), dir) {
			return true
		}
	}
	return false
}

// userIndex leads from a file to the directories that use it. To stay quick in a
// large tree it is built from text, and only likely users are parsed.
type userIndex struct {
	*discovery
	// searched holds the directories that a search of the working directory finds.
	// Only these can be roots, though they may call others.
	searched map[string]bool
	outlines map[string]outline
	// holders and loaders give, by a file's real path, the directories that have it
	// as code, and those that load it as variable values. A directory holds itself.
	holders, loaders map[string][]string
	// linkNames gives the names of the other links to a real path.
	linkNames map[string][]string
	// mentionedBy gives the directories that may call each one.
	mentionedBy map[string][]string
}

func (d *discovery) newIndex(files []string, withReads bool) *userIndex {
	top := d.finder.WorkingDir()
	d.knownRoots[top] = true
	dirs, _, _ := d.walk(top)
	// A search of the working directory says nothing of a file outside it.
	for _, file := range files {
		if dir := filepath.Dir(file); !paths.Inside(top, dir) && !d.finder.Excludes(file) && len(d.finder.List(dir).Files) > 0 {
			dirs = append(dirs, dir)
		}
	}
	index := &userIndex{
		discovery: d, searched: map[string]bool{}, outlines: map[string]outline{},
		holders: map[string][]string{}, loaders: map[string][]string{}, linkNames: map[string][]string{}, mentionedBy: map[string][]string{},
	}
	for _, dir := range dirs {
		index.searched[dir] = true
	}
	wanted := d.finder.realSet(files)
	parsed := map[string]bool{}
	for dirs = slices.Collect(maps.Keys(index.searched)); len(dirs) > 0 && d.ctx.Err() == nil; {
		index.addOutlines(dirs, withReads)
		for _, dir := range dirs {
			index.addFiles(dir, wanted)
		}
		index.addComputedCalls(parsed)
		dirs = slices.DeleteFunc(slices.Collect(maps.Keys(index.mentionedBy)), func(dir string) bool { _, done := index.outlines[dir]; return done })
	}
	return index
}

func (x *userIndex) addOutlines(dirs []string, withReads bool) {
	outlines := make([]outline, len(dirs))
	parallel.Each(len(dirs), func(i int) {
		if x.ctx.Err() == nil {
			outlines[i] = x.finder.outline(dirs[i], withReads)
		}
	})
	for i, dir := range dirs {
		x.outlines[dir] = outlines[i]
		x.addCalls(dir, outlines[i].callees)
	}
}

func (x *userIndex) addCalls(caller string, callees []string) {
	for _, callee := range callees {
		x.mentionedBy[callee] = append(x.mentionedBy[callee], caller)
	}
}

// addComputedCalls parses each directory that computes a module's source, and
// its callers, whose inputs may decide it. It skips and extends parsed.
func (x *userIndex) addComputedCalls(parsed map[string]bool) {
	var queue []string
	for dir, o := range x.outlines {
		if o.computesSource {
			queue = append(queue, dir)
		}
	}
	for seen := map[string]bool{}; len(queue) > 0 && x.ctx.Err() == nil; queue = queue[1:] {
		if dir := queue[0]; !seen[dir] {
			seen[dir], queue = true, append(queue, x.mentionedBy[dir]...)
			if !parsed[dir] {
				parsed[dir] = true
				x.addCalls(dir, x.finder.callees(dir))
			}
		}
	}
}

// addFiles records how dir uses each of the wanted real paths.
func (x *userIndex) addFiles(dir string, wanted map[string]bool) {
	l := x.finder.List(dir)
	record := func(into map[string][]string, path, value string) {
		if wanted[path] {
			into[path] = append(into[path], value)
		}
	}
	record(x.holders, dir, dir)
	for _, name := range l.Files {
		record(x.holders, filepath.Join(dir, name), dir)
	}
	for _, name := range l.Links {
		record(x.holders, x.finder.Real(filepath.Join(dir, name)), dir)
	}
	for _, name := range l.Others {
		record(x.linkNames, x.finder.Real(filepath.Join(dir, name)), name)
	}
	if x.searched[dir] {
		for _, name := range l.AutoVars {
			record(x.loaders, x.finder.Real(filepath.Join(dir, name)), dir)
		}
	}
}

// rootsUsing lists the roots that are among dirs or call one, however indirectly.
func (x *userIndex) rootsUsing(dirs []string) []string {
	users := map[string]bool{}
	for _, dir := range dirs {
		users[dir] = true
	}
	for queue := slices.Collect(maps.Keys(users)); len(queue) > 0 && x.ctx.Err() == nil; queue = queue[1:] {
		candidates := x.mentionedBy[queue[0]]
		parallel.Each(len(candidates), func(i int) { x.finder.Module(candidates[i]) })
		for _, caller := range candidates {
			if !users[caller] && slices.Contains(x.finder.callees(caller), queue[0]) {
				users[caller], queue = true, append(queue, caller)
			}
		}
	}
	maps.DeleteFunc(users, func(dir string, _ bool) bool { return !x.searched[dir] })
	return x.rootsAmong(slices.Sorted(maps.Keys(users)))
}

// mayRead lists the directories in which a function such as file may read one of files.
func (x *userIndex) mayRead(files []string) []string {
	var names, dirs []string
	for _, file := range files {
		target := x.finder.Real(file)
		names = append(append(names, filepath.Base(file), filepath.Base(target)), x.linkNames[target]...)
	}
	for dir, o := range x.outlines {
		// An installed module may be given a path to read.
		if x.finder.List(dir).Initialised || slices.ContainsFunc(o.reads, func(r fileRead) bool { return slices.ContainsFunc(names, r.mayMatch) }) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// filesReadBy gives the real paths that a root and its modules read by a path that is written out.
func (x *userIndex) filesReadBy(root string) map[string]bool {
	dirs, files := map[string]bool{root: true}, map[string]bool{}
	x.markCallees(root, dirs)
	for dir := range dirs {
		for _, read := range x.outlines[dir].reads {
			if read.path != "" {
				files[x.finder.Real(paths.Absolute(root, read.path))] = true
			}
		}
	}
	return files
}
