package environment

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/paths"
)

// claim says that a variable file may serve the Terraform code in dir.
type claim struct {
	dir  string
	file varFile
	// relative leads to the file from dir, or from the directory above it.
	relative string
	// suitsAnotherBetter says that a neighbour of dir declares more of the file's variables.
	suitsAnotherBetter bool
}

// family is the directories with Terraform code that are directly in one folder.
type family struct {
	members []string
	// byWords gives the members by the words of their names, joined by spaces.
	byWords map[string][]string
}

func (f *Finder) familyIn(folder string) *family {
	return f.families.Compute(folder, func() *family {
		family := &family{byWords: map[string][]string{}}
		for _, name := range f.workspace.List(folder).Folders {
			if dir := filepath.Join(folder, name); f.workspace.List(dir).HasCode {
				key := strings.Join(words(name), " ")
				family.members, family.byWords[key] = append(family.members, dir), append(family.byWords[key], dir)
			}
		}
		return family
	})
}

// namedBy gives the members that a path such as envs/app-prod.tfvars names. The longest name wins.
func (f *family) namedBy(relative string) []string {
	all := words(trimExtension(relative))
	for length := len(all); length > 0; length-- {
		var named []string
		for start := range len(all) - length + 1 {
			named = append(named, f.byWords[strings.Join(all[start:start+length], " ")]...)
		}
		if len(named) > 0 {
			slices.Sort(named)
			return slices.Compact(named)
		}
	}
	return nil
}

// claimsOn climbs from a file to the nearest code that it suits, and never past a directory with code.
func (f *Finder) claimsOn(path string) []claim {
	folder := filepath.Dir(path)
	listing := f.workspace.List(folder)
	top, ok := f.top(folder)
	if !ok || isSample(filepath.Base(path)) || f.excludes(path) || !slices.Contains(listing.Files, filepath.Base(path)) ||
		listing.HasCode && isAutoLoaded(listing, path) {
		return nil
	}
	file := f.read(path)
	for {
		claims := f.claimsIn(folder, file)
		if len(claims) > 0 || f.workspace.List(folder).HasCode || folder == top {
			return claims
		}
		folder = filepath.Dir(folder)
	}
}

// claimsIn shares a file out among folder, which is above it, and the directories directly in folder.
func (f *Finder) claimsIn(folder string, file varFile) []claim {
	relative := paths.Relative(folder, file.path)
	hasCode := f.workspace.List(folder).HasCode
	suits := func(dirs []string) []string {
		return slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return !f.suits(file, dir) })
	}
	var dirs []string
	if !hasCode || filepath.Dir(file.path) != folder {
		family := f.familyIn(folder)
		if dirs = suits(family.namedBy(relative)); len(dirs) == 0 {
			if dirs = suits(family.members); !f.declareMost(dirs, file) {
				dirs = nil
			}
		}
	}
	if hasCode && f.suits(file, folder) {
		dirs = append(dirs, folder)
	}

	// Many roots declare the same variables, so each set is compared only once.
	declared := make([][]string, len(dirs))
	var distinct [][]string
	for i, dir := range dirs {
		declared[i] = f.declaredOf(file, dir)
		if !slices.ContainsFunc(distinct, func(set []string) bool { return slices.Equal(set, declared[i]) }) {
			distinct = append(distinct, declared[i])
		}
	}
	claims := make([]claim, len(dirs))
	for i, dir := range dirs {
		isBetter := func(other []string) bool {
			return len(other) > len(declared[i]) && !slices.ContainsFunc(declared[i], func(name string) bool { return !slices.Contains(other, name) })
		}
		claims[i] = claim{dir: dir, file: file, relative: relative, suitsAnotherBetter: slices.ContainsFunc(distinct, isBetter)}
	}
	return claims
}

// suits is true for a file without readable names, so that its being skipped is told.
func (f *Finder) suits(file varFile, dir string) bool {
	if len(file.names) == 0 {
		return file.unusable != ""
	}
	return len(f.declaredOf(file, dir)) > 0 && f.workspace.HoldsValuesFor(file.path, dir)
}

func (f *Finder) declaredOf(file varFile, dir string) []string {
	return slices.DeleteFunc(slices.Clone(file.names), func(name string) bool { return !f.workspace.Declares(dir, name) })
}

// declareMost tells a file that is meant for dirs from one that shares a name such as region by chance.
func (f *Finder) declareMost(dirs []string, file varFile) bool {
	count := 0
	for _, name := range file.names {
		if slices.ContainsFunc(dirs, func(dir string) bool { return f.workspace.Declares(dir, name) }) {
			count++
		}
	}
	return 2*count > len(file.names) || file.broken
}
