package fixplan

import (
	"context"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/source"
)

// unsearched is what a search for roots leaves out, though it may read an edited file.
type unsearched struct {
	hiddenDirs []string
	// wrappers are the .hcl files of tools such as Terragrunt, which call modules.
	wrappers []string
	// wrapperByDir remembers the answers of wrapperOf.
	wrapperByDir map[string]string
}

var notWrapper = regexp.MustCompile(`^\.|\.(?:tftest|tofutest|tfmock)\.hcl$`)

func findUnsearched(ctx context.Context, tops []string) unsearched {
	u := unsearched{wrapperByDir: map[string]string{}}
	downloads := []string{".git", ".terraform", ".terragrunt-cache", "node_modules"}
	for _, top := range tops {
		// The search for roots reports a directory that cannot be read.
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			switch name := filepath.Base(path); {
			case err != nil || path == top:
			case entry.IsDir() && slices.Contains(downloads, name):
				return filepath.SkipDir
			case entry.IsDir() && strings.HasPrefix(name, "."):
				u.hiddenDirs = append(u.hiddenDirs, path)
			case !entry.IsDir() && filepath.Ext(name) == ".hcl" && !notWrapper.MatchString(name):
				u.wrappers = append(u.wrappers, path)
			}
			return ctx.Err()
		})
	}
	return u
}

// wrapperOf finds a wrapper that may call the module in dir: it lies there, or
// has a path that ends in the directory's name. It is empty if there is none.
func (u unsearched) wrapperOf(dir string) string {
	if wrapper, asked := u.wrapperByDir[dir]; asked || u.wrappers == nil {
		return wrapper
	}
	u.wrapperByDir[dir] = ""
	named := regexp.MustCompile(`["/]` + regexp.QuoteMeta(filepath.Base(dir)) + `[/.]*["?]`)
	for _, path := range u.wrappers {
		if text, err := source.Read(path); err != nil || filepath.Dir(path) == dir || named.Match(text) {
			u.wrapperByDir[dir] = path
			break
		}
	}
	return u.wrapperByDir[dir]
}

// readerOfText names a file that may give an edited variable file to a function such as file. It is empty if there is none.
func (repo *repository) readerOfText(edited string) string {
	base := filepath.Base(edited)
	if reader, asked := repo.textReaders[base]; asked {
		return reader
	}
	repo.textReaders[base] = ""
	call := regexp.MustCompile(`file\w*\s*\([^)]*` + regexp.QuoteMeta(base) + `\\?"`)
	for _, r := range repo.roots {
		for _, name := range r.Files() {
			if call.Match(repo.workspace.Source(name)) {
				repo.textReaders[base] = name
				return name
			}
		}
	}
	return ""
}
