package fix

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kmscheck/kmscheck/internal/paths"
)

// Diff is the plan as a unified diff for "git apply" or "patch -p1". It leaves
// out lines that must not be printed; notes says what that means for the reader.
func (p *Plan) Diff() (diff string, notes []string, err error) {
	files := p.changed()
	// Neither program accepts "..", so paths start from above every file.
	base := p.scope.dir
	for _, f := range files {
		for !paths.Inside(base, f.path) && filepath.Dir(base) != base {
			base = filepath.Dir(base)
		}
	}
	if base != p.scope.dir {
		notes = append(notes, fmt.Sprintf("apply the diff in the directory %s", paths.Relative(p.scope.dir, base)))
	}

	var out strings.Builder
	for _, f := range files {
		name := paths.Relative(base, f.path)
		text, context, err := f.diff(name)
		switch {
		case err != nil:
			return "", nil, fmt.Errorf("cannot make a diff of %s: %w", name, err)
		case text == "":
			notes = append(notes, name+" is left out, since the line to change may hold a secret or a control sequence: use --fix")
		case context == 0:
			notes = append(notes, name+" has no context lines, since they may hold a secret or a control sequence: use patch -p1, or git apply --unidiff-zero")
		}
		out.WriteString(text)
	}
	return out.String(), notes, nil
}

// diff has as many lines of context as may be printed. It is empty if not even
// the changed lines may be.
func (f *file) diff(name string) (text string, context int, err error) {
	after, err := udiff.Apply(f.text, f.edits)
	if err != nil {
		return "", 0, err
	}
	edits, secret := udiff.Lines(f.text, after), f.secretLines()
	for context := udiff.DefaultContextLines; context >= 0; context-- {
		unified, err := udiff.ToUnifiedDiff(label("a/"+name), label("b/"+name), f.text, edits, context)
		if err != nil {
			return "", 0, err
		}
		withheld := slices.ContainsFunc(unified.Hunks, func(hunk *udiff.Hunk) bool {
			return slices.ContainsFunc(hunk.Lines, func(line udiff.Line) bool { return secret[line.Content] || !printable(name, line) })
		})
		if !withheld {
			return unified.String(), context, nil
		}
	}
	return "", 0, nil
}

// label spells a file name as git does: quoted with octal escapes unless it is
// plain, and ended by a tab if it has a space.
func label(name string) string {
	var quoted strings.Builder
	for _, b := range []byte(name) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '#' || b == '@' {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	switch {
	case quoted.Len() != len(name):
		return `"` + quoted.String() + `"`
	case strings.Contains(name, " "):
		return name + "\t"
	}
	return name
}
