// Package fix applies the edits that findings carry, or prints them as a diff.
package fix

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kmscheck/kmscheck/internal/atomicfile"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Reasons for leaving a finding as it is.
var (
	ErrOverlap    = errors.New("it overlaps another fix")
	ErrChanged    = errors.New("the file has changed since it was checked: run kmscheck again")
	ErrInstalled  = errors.New("the file belongs to an installed module, which terraform init would overwrite")
	ErrReadOnly   = errors.New("the file is read-only")
	ErrHardLinked = errors.New("the file has other hard links, which may be read elsewhere")
	ErrOutside    = errors.New("the file is outside the repository and the directories being checked")
)

// Skip is a finding whose edits were not made, and why.
type Skip struct {
	Finding finding.Finding
	Reason  error
}

// Plan is a set of edits that agree with the files and with each other.
type Plan struct {
	// Skipped are the findings that have edits, none of which are in the plan.
	Skipped []Skip

	scope Scope
	// files is keyed by real path, so that links to one file share its edits.
	files   map[string]*file
	planned []planned
}

type file struct {
	path, text string
	// edits are in the order of the text.
	edits   []udiff.Edit
	secrets []finding.Range
	noted   map[secretList]bool
}

// secretList identifies a list of secrets, which many fixes may share, and the name by which it knows a file.
type secretList struct {
	name   string
	first  *finding.Range
	length int
}

func (f *file) noteSecrets(name string, secrets []finding.Range) {
	if len(secrets) == 0 {
		return
	}
	if list := (secretList{name, &secrets[0], len(secrets)}); !f.noted[list] {
		f.noted[list] = true
		for _, secret := range secrets {
			if secret.File == name && secret.StartByte <= secret.EndByte && secret.EndByte <= len(f.text) {
				f.secrets = append(f.secrets, secret)
			}
		}
	}
}

// position is where an edit belongs among the file's.
func (f *file) position(edit udiff.Edit) int {
	at, _ := slices.BinarySearchFunc(f.edits, edit, func(a, b udiff.Edit) int { return a.Start - b.Start })
	return at
}

// planned is a finding and the files that its edits change.
type planned struct {
	finding finding.Finding
	files   []*file
}

// Prepare plans the edits of findings, and writes nothing. A finding's edits
// are taken together or not at all; of two that overlap, the first wins.
func Prepare(scope Scope, findings []finding.Finding) *Plan {
	plan := &Plan{scope: scope, files: map[string]*file{}}
	for _, f := range findings {
		if f.Fix == nil {
			continue
		}
		if err := plan.add(f); err != nil {
			plan.Skipped = append(plan.Skipped, Skip{f, err})
		}
	}
	return plan
}

func (p *Plan) add(f finding.Finding) error {
	pending := map[*file][]udiff.Edit{}
	for _, edit := range f.Fix.Edits {
		target, err := p.open(edit.File)
		if err != nil {
			return err
		}
		target.noteSecrets(edit.File, f.Fix.Secrets)
		start, end := edit.StartByte, edit.EndByte
		if start < 0 || end < start || end > len(target.text) || target.text[start:end] != edit.Old {
			return ErrChanged
		}
		change := udiff.Edit{Start: start, End: end, New: withLineEnds(edit.Text, target.text)}
		if change.New == edit.Old {
			continue
		}
		// If any planned edit overlaps this one, a neighbour does.
		at := target.position(change)
		known := slices.Concat(target.edits[max(at-1, 0):min(at+1, len(target.edits))], pending[target])
		switch {
		case slices.Contains(known, change):
			// Another finding makes the same edit, which mends this one too.
			pending[target] = slices.Clip(pending[target])
		case slices.ContainsFunc(known, func(other udiff.Edit) bool { return overlap(change, other) }):
			return ErrOverlap
		default:
			pending[target] = append(pending[target], change)
		}
	}
	for target, edits := range pending {
		for _, edit := range edits {
			target.edits = slices.Insert(target.edits, target.position(edit), edit)
		}
	}
	if len(pending) > 0 {
		p.planned = append(p.planned, planned{f, slices.Collect(maps.Keys(pending))})
	}
	return nil
}

func (p *Plan) open(name string) (*file, error) {
	path, err := p.scope.resolve(name)
	if err != nil {
		return nil, err
	}
	if p.files[path] == nil {
		switch {
		case atomicfile.IsReadOnly(path):
			return nil, ErrReadOnly
		case atomicfile.IsHardLinked(path):
			return nil, ErrHardLinked
		}
		text, err := read(path)
		if err != nil {
			return nil, err
		}
		p.files[path] = &file{path: path, text: text, noted: map[secretList]bool{}}
	}
	return p.files[path], nil
}

// overlap also holds for two insertions at one point, such as two depends_on
// for one block: the second has to be worked out again after the first.
func overlap(a, b udiff.Edit) bool {
	return a.Start == b.Start || a.Start < b.End && b.Start < a.End
}

// withLineEnds gives text the line ends that most of the file has.
func withLineEnds(text, contents string) string {
	if !strings.Contains(text, "\n") || 2*strings.Count(contents, "\r\n") <= strings.Count(contents, "\n") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}

// changed lists the files that have edits, by path.
func (p *Plan) changed() []*file {
	files := slices.SortedFunc(maps.Values(p.files), func(a, b *file) int { return cmp.Compare(a.path, b.path) })
	return slices.DeleteFunc(files, func(f *file) bool { return len(f.edits) == 0 })
}

// Apply writes each changed file atomically. It returns the findings that are
// mended, and a problem for each file that could not be written.
func (p *Plan) Apply() (fixed []finding.Finding, problems []finding.Problem) {
	failed := map[*file]bool{}
	for _, f := range p.changed() {
		if err := f.write(); err != nil {
			failed[f] = true
			problems = append(problems, finding.Problem{
				File:    paths.Relative(p.scope.dir, f.path),
				Message: fmt.Sprintf("cannot write the fix: %v", err),
			})
		}
	}
	for _, entry := range p.planned {
		if !slices.ContainsFunc(entry.files, func(f *file) bool { return failed[f] }) {
			fixed = append(fixed, entry.finding)
		}
	}
	return fixed, problems
}

func (f *file) write() error {
	if now, err := read(f.path); err != nil || now != f.text {
		return ErrChanged
	}
	text, err := udiff.Apply(f.text, f.edits)
	if err != nil {
		return err
	}
	return atomicfile.Write(f.path, []byte(text))
}
