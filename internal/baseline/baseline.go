// Package baseline reads and writes the file of findings that a project has accepted.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/atomicfile"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

const (
	version = 2
	rewrite = "write it again with --write-baseline"
)

// Baseline is a set of accepted findings. The zero value accepts none.
type Baseline struct {
	path     string
	version  int
	accepted map[identity]int
}

// identity is what stays the same about a finding while the code around it is
// edited. It holds no line, no wording and no value.
type identity struct {
	File        string           `json:"file"`
	Rule        string           `json:"rule"`
	Address     string           `json:"address"`
	Argument    string           `json:"argument"`
	Root        string           `json:"root,omitempty"`
	Environment string           `json:"environment,omitempty"`
	Severity    finding.Severity `json:"severity"`
}

type entry struct {
	identity
	Count int `json:"count"`
}

type document struct {
	Version  int     `json:"version"`
	Accepted []entry `json:"accepted"`
}

// Read reads the file at the absolute path. An error is a *source.Error.
func Read(path string) (Baseline, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return Baseline{}, &source.Error{File: path, Message: "no such baseline: create it with --write-baseline"}
	}
	src, err := source.Read(path)
	if err != nil {
		return Baseline{}, &source.Error{File: path, Message: "the baseline " + source.Cause(err)}
	}
	return parse(path, src)
}

func parse(path string, src []byte) (Baseline, error) {
	fail := func(line int, message string) (Baseline, error) {
		return Baseline{}, &source.Error{File: path, Line: line, Message: message}
	}
	src = bytes.TrimPrefix(src, []byte("\uFEFF"))
	lineAt := func(offset int64) int { return 1 + bytes.Count(src[:max(offset-1, 0)], []byte("\n")) }

	// The version is read alone, since a newer one may have any shape.
	var header struct {
		Version int `json:"version"`
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(src, &header)); ok {
		return fail(lineAt(syntax.Offset), fmt.Sprintf("the baseline is not valid JSON (%v): %s", syntax, rewrite))
	}
	if header.Version > version {
		return fail(0, fmt.Sprintf("this kmscheck reads baselines up to version %d, not %d: upgrade kmscheck", version, header.Version))
	}
	var file document
	err := json.Unmarshal(src, &file)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		field := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return fail(lineAt(wrong.Offset), fmt.Sprintf("%q in the baseline has a value of the wrong type: %s", field, rewrite))
	}
	if err != nil || file.Version < 1 || file.Accepted == nil {
		return fail(0, "this is not a kmscheck baseline: "+rewrite)
	}

	baseline := Baseline{path: path, version: file.Version, accepted: map[identity]int{}}
	for i, e := range file.Accepted {
		if e.Rule == "" || e.Severity == 0 || e.Count < 1 {
			return fail(0, fmt.Sprintf("entry %d of the baseline lacks a rule, a severity or a count: %s", i+1, rewrite))
		}
		if !baseline.RecordsEnvironments() {
			e.Root, e.Environment = "", ""
		}
		baseline.accepted[e.identity] += e.Count
	}
	return baseline, nil
}

// RecordsEnvironments is false for version 1, where an entry stands for a finding
// in all its environments at once. Otherwise Filter needs one finding for each environment.
func (b Baseline) RecordsEnvironments() bool { return b.version > 1 }

// Filter drops the accepted findings, whose files are relative to dir. One that
// has become more severe since, as when a dormant fault is switched on, is new;
// so call Filter once severities are final.
func (b Baseline) Filter(dir string, findings []finding.Finding) (kept []finding.Finding, matched int) {
	kept = make([]finding.Finding, 0, len(findings))
	if len(b.accepted) == 0 {
		return append(kept, findings...), 0
	}
	left := maps.Clone(b.accepted)
	identify := identifier(b.path, dir)
	accepted := make([]bool, len(findings))
	// Exact matches go first, lest a milder finding use up the entry of its peer.
	for milder := range finding.Error - finding.Notice + 1 {
		for i, f := range findings {
			id := identify(f)
			id.Severity += milder
			if !b.RecordsEnvironments() {
				id.Root, id.Environment = "", ""
			}
			if !accepted[i] && left[id] > 0 {
				left[id]--
				accepted[i] = true
			}
		}
	}
	for i, f := range findings {
		if !accepted[i] {
			kept = append(kept, f)
		}
	}
	return kept, len(findings) - len(kept)
}

// Write accepts findings, one for each environment, in the file at path. That
// path and the findings' files are relative to dir.
func Write(path, dir string, findings []finding.Finding) error {
	target := paths.Absolute(dir, path)
	identify := identifier(target, dir)
	counts := map[identity]int{}
	for _, f := range findings {
		counts[identify(f)]++
	}
	file := document{Version: version, Accepted: []entry{}}
	for id, count := range counts {
		file.Accepted = append(file.Accepted, entry{id, count})
	}
	slices.SortFunc(file.Accepted, func(a, b entry) int {
		return cmp.Or(
			cmp.Compare(a.File, b.File), cmp.Compare(a.Address, b.Address), cmp.Compare(a.Argument, b.Argument),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Root, b.Root), cmp.Compare(a.Environment, b.Environment), cmp.Compare(a.Severity, b.Severity),
		)
	})
	data, err := json.MarshalIndent(file, "", "  ")
	if err == nil {
		err = atomicfile.Create(target, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("cannot write the baseline %s: %w", path, err)
	}
	return nil
}

// identifier spells files from the baseline's directory, so that the working
// directory does not matter. A baseline kept outside the repository spells them
// from its top instead, so that the checkout may move.
func identifier(path, dir string) func(finding.Finding) identity {
	anchor := paths.Resolved(filepath.Dir(paths.Absolute(dir, path)))
	if top, ok := source.RepositoryTop(dir); ok && !paths.Inside(paths.Resolved(top), anchor) {
		anchor = paths.Resolved(top)
	}
	spelled := map[string]string{"": ""}
	spell := func(name string) string {
		if _, ok := spelled[name]; !ok {
			path := paths.Absolute(dir, filepath.FromSlash(name))
			spelled[name] = paths.Relative(anchor, filepath.Join(paths.Resolved(filepath.Dir(path)), filepath.Base(path)))
		}
		return spelled[name]
	}
	return func(f finding.Finding) identity {
		return identity{File: spell(f.File), Rule: f.Rule, Address: f.Address, Argument: f.Argument, Root: spell(f.Root), Environment: f.Environment, Severity: f.Severity}
	}
}
