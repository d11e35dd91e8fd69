package discover

import (
	"bytes"
	"context"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// outline is what a directory's text shows, without parsing, of the directories
// that it calls and the files that it reads. It may list too much.
type outline struct {
	callees []string
	// computesSource is set if callees lacks a module whose source is no plain string.
	computesSource bool
	reads          []fileRead
}

// fileRead is a call of a function such as file or templatefile.
type fileRead struct {
	// path is absolute or relative to the root. It is empty unless it is written out.
	path string
	// nameEnd is how the file's name must end.
	nameEnd string
}

func (r fileRead) mayMatch(name string) bool { return strings.HasSuffix(name, r.nameEnd) }

var (
	// sourceArgument captures the address if it is a plain string.
	sourceArgument = regexp.MustCompile(`^source"?\s*(?:[=:]\s*"([^"$%\\]*)"[ \t]*(?:[\r\n,}#]|//|$)|[=:]|/\*)`)
	// fileCall captures the function's name, and its path if that is one simple template.
	fileCall = regexp.MustCompile(`^(templatefile|file\w*)\s*\(\s*(?:"((?:[^"$%\\]|\$\{[^"{}]*\})*)"\s*[,)])?`)
)

func (finder *Finder) outline(dir string, withReads bool) outline {
	var o outline
	for text := range finder.texts(dir) {
		for _, match := range matchesAtWord(text, "source", sourceArgument) {
			if address := string(match[1]); configs.IsLocalSource(address) {
				o.callees = append(o.callees, finder.LocalDir(dir, address))
			}
			o.computesSource = o.computesSource || match[1] == nil
		}
		if withReads {
			o.reads = append(o.reads, finder.fileReads(dir, text)...)
		}
	}
	o.callees = slices.Compact(slices.Sorted(slices.Values(o.callees)))
	return o
}

func (finder *Finder) fileReads(dir string, text []byte) []fileRead {
	var reads []fileRead
	for at, match := range fileCalls(text) {
		function, template := string(match[1]), string(match[2])
		read := fileRead{nameEnd: template[strings.LastIndexAny(template, "}/")+1:]}
		rest, inModule := strings.CutPrefix(template, "${path.module}/")
		rest = strings.TrimPrefix(strings.TrimPrefix(rest, "${path.root}/"), "${path.cwd}/")
		switch {
		case function == "fileset":
			read = fileRead{}
		case mayBeInComment(text, at) || strings.Contains(rest, "$"):
		case inModule:
			read.path = filepath.Join(dir, rest)
		default:
			read.path = rest
		}
		if function == "templatefile" && (!filepath.IsAbs(read.path) || finder.templateReadsFiles(read.path)) {
			read.nameEnd = ""
		}
		reads = append(reads, read)
	}
	return reads
}

// mayBeInComment looks back only so far, lest a file of many calls take quadratic time.
func mayBeInComment(text []byte, at int) bool {
	before := text[max(0, at-4096):at]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return bytes.Contains(line, []byte("#")) || bytes.Contains(line, []byte("//")) ||
		bytes.LastIndex(before, []byte("/*")) > bytes.LastIndex(before, []byte("*/"))
}

func (finder *Finder) templateReadsFiles(path string) bool {
	// A template that cannot be read reads nothing.
	text, _ := finder.Contents(path)
	for range fileCalls(text) {
		return true
	}
	return false
}

func fileCalls(text []byte) iter.Seq2[int, [][]byte] {
	return func(yield func(int, [][]byte) bool) {
		for _, word := range []string{"file", "templatefile"} {
			for at, match := range matchesAtWord(text, word, fileCall) {
				if !yield(at, match) {
					return
				}
			}
		}
	}
}

// matchesAtWord tries an anchored pattern at each word that starts with prefix,
// which is many times quicker than letting the pattern search.
func matchesAtWord(text []byte, prefix string, pattern *regexp.Regexp) iter.Seq2[int, [][]byte] {
	return func(yield func(int, [][]byte) bool) {
		for at := 0; ; at += len(prefix) {
			next := bytes.Index(text[at:], []byte(prefix))
			if next < 0 {
				return
			}
			if at += next; at > 0 && (text[at-1] == '_' || 'a' <= text[at-1] && text[at-1] <= 'z') {
				continue
			}
			if match := pattern.FindSubmatch(text[at:]); match != nil && !yield(at, match) {
				return
			}
		}
	}
}

func (finder *Finder) mentions(dir, word string) bool {
	for text := range finder.texts(dir) {
		if bytes.Contains(text, []byte(word)) {
			return true
		}
	}
	return false
}

// texts yields the text of each Terraform file in dir, and keeps none.
func (finder *Finder) texts(dir string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, name := range finder.List(dir).Files {
			// A file that cannot be read is reported if its root is checked.
			if text, _ := finder.Contents(filepath.Join(dir, name)); !yield(text) {
				return
			}
		}
	}
}

// Mentions reports whether a word stands in a Terraform file at or below top. It parses nothing.
func (finder *Finder) Mentions(ctx context.Context, top, word string) bool {
	dirs, _, _ := finder.newDiscovery(ctx, Search{}).walk(top)
	return slices.ContainsFunc(dirs, func(dir string) bool { return finder.mentions(dir, word) })
}
