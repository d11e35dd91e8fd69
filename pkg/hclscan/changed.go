package hclscan

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/source"
)

// addUsers adds the roots that use the changed files. To stay quick in a large
// tree, it parses only the directories whose text could name one of theirs.
func (d *discovery) addUsers(changed []string) {
	dirs, _, _ := d.walk(d.w.settings.Dir)
	mentions := make([][]string, len(dirs))
	parallel.Each(len(dirs), func(i int) {
		if d.ctx.Err() == nil {
			mentions[i] = d.w.mentionedDirs(dirs[i])
		}
	})
	mentionedBy := map[string][]string{}
	users := map[string]bool{}
	targets := map[string]bool{}
	for _, path := range changed {
		users[filepath.Dir(path)], targets[d.w.real(path)] = true, true
	}
	for i, dir := range dirs {
		for _, target := range mentions[i] {
			mentionedBy[target] = append(mentionedBy[target], dir)
		}
		for _, link := range d.w.list(dir).links {
			if targets[d.w.real(filepath.Join(dir, link))] {
				users[dir] = true
			}
		}
	}
	for queue := slices.Collect(maps.Keys(users)); len(queue) > 0 && d.ctx.Err() == nil; queue = queue[1:] {
		candidates := mentionedBy[queue[0]]
		parallel.Each(len(candidates), func(i int) { d.w.module(candidates[i]) })
		for _, caller := range candidates {
			if !users[caller] && slices.Contains(d.w.callees(caller), queue[0]) {
				users[caller], queue = true, append(queue, caller)
			}
		}
	}
	d.addTops(slices.Sorted(maps.Keys(users)))
}

// mentionedDirs resolves every quoted relative path in a directory's files.
func (w *Workspace) mentionedDirs(dir string) []string {
	var dirs []string
	for _, name := range w.list(dir).files {
		// A file that cannot be read is reported if its root is checked.
		data, _ := source.Read(filepath.Join(dir, name))
		for text := string(data); ; {
			start := strings.Index(text, `".`)
			if start < 0 {
				break
			}
			var path string
			path, text, _ = strings.Cut(text[start+1:], `"`)
			if path = strings.ReplaceAll(path, `\/`, "/"); isLocalSource(path) {
				dirs = append(dirs, w.localDir(dir, path))
			}
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}
