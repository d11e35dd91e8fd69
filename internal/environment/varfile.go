package environment

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// varFile is what the search needs to know of a variable file.
type varFile struct {
	path string
	// names are those that it sets. If it is broken, they are a guess.
	names  []string
	broken bool
	// unusable says why it is skipped. A file that is only broken is not: that is the user's to mend.
	unusable string
}

var (
	assignment = regexp.MustCompile(`(?:^|[\r\n{,])\W*?([A-Za-z_][\w-]*)"?[ \t]*[=:]`)
	// blank matches what a person or a script is to fill in: <key>, ${KEY}, $KEY, {{ key }}, or nothing at all.
	blank = regexp.MustCompile(`(?m)=[ \t]*(?:<[^<]|\$|\{\{|\r?$)|\$\{|\{%`)
)

func (f *Finder) read(path string) varFile {
	names, err := f.workspace.AssignedIn(path)
	file := varFile{path: path, names: names, broken: err != nil}
	if err == nil {
		if slices.Contains(names, "sops") {
			file.unusable = "it is encrypted"
		}
		return file
	}
	// Without its zero bytes, UTF-16 reads well enough to tell whose file it is.
	text := bytes.ReplaceAll(head(path), []byte{0}, nil)
	for _, match := range assignment.FindAllSubmatch(text, -1) {
		file.names = append(file.names, string(match[1]))
	}
	switch {
	case bytes.HasPrefix(text, []byte("GITCRYPT")), bytes.HasPrefix(text, []byte("$ANSIBLE_VAULT")), bytes.Contains(text, []byte("ENC[")):
		file.names, file.unusable = nil, "it is encrypted"
	case blank.Match(text):
		file.unusable = "it has blanks to fill in"
	case len(file.names) == 0:
		file.unusable = strings.TrimSuffix(source.Cause(err), ".")
	}
	return file
}

// head is the start of a regular file, or nothing.
func head(path string) []byte {
	const size = 64 << 10
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, size))
	return text
}

func isVarFile(path string) bool {
	return trimExtension(path) != path && !strings.HasPrefix(filepath.Base(path), ".")
}

func isAutoLoaded(listing hclscan.Directory, path string) bool {
	return slices.Contains(listing.AutoVarFiles, filepath.Base(path))
}
