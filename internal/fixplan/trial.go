package fixplan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/wiring"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// tryOut returns the accepted edits, and those of edits that are safe together with them.
// It tries all at once, and halves a set that does harm until it finds the edits to blame.
func (p *planner) tryOut(accepted, edits []*proposal) []*proposal {
	if len(edits) == 0 {
		return accepted
	}
	all := slices.Concat(accepted, edits)
	objection := p.harmOf(all, edits)
	switch {
	case objection == "":
		return all
	case len(edits) == 1:
		edits[0].objection = objection
		return accepted
	}
	half := len(edits) / 2
	return p.tryOut(p.tryOut(accepted, edits[:half]), edits[half:])
}

// harmOf evaluates the roots of the added edits with all the edits in place, and says what got worse.
func (p *planner) harmOf(all, added []*proposal) string {
	settings := p.Settings
	var ok bool
	if settings.Overlay, ok = p.editedFiles(all); !ok {
		return "another argument needs a different edit there"
	}
	edited := hclscan.NewWorkspace(settings)
	var roots []*root
	validations := map[*root][]hclscan.Validation{}
	for _, edit := range added {
		for _, r := range edit.roots {
			if _, seen := validations[r]; !seen {
				roots = append(roots, r)
			}
			validations[r] = append(validations[r], edit.validations[r]...)
		}
	}
	objections := make([]string, len(roots))
	parallel.Each(len(roots), func(i int) {
		r := roots[i]
		after := edited.Root(r.Dir(), r.VarFiles()...)
		objections[i] = compare(r.model, wiring.Build(p.ctx, after, r.inputs))
		if objections[i] == "" && !wiring.PassesValidations(p.ctx, after, r.inputs, validations[r]) {
			objections[i] = "a variable's validation in root " + r.Name() + " may reject the new value"
		}
	})
	return cmp.Or(objections...)
}

// editedFiles is the run's overlay with the edits made. It fails if two of them overlap.
func (p *planner) editedFiles(edits []*proposal) (overlay map[string][]byte, ok bool) {
	overlay = map[string][]byte{}
	for path, text := range p.Settings.Overlay {
		overlay[paths.Resolved(paths.Absolute(p.Settings.Dir, path))] = text
	}
	byFile := map[string][]*proposal{}
	for _, edit := range edits {
		byFile[edit.at.File] = append(byFile[edit.at.File], edit)
	}
	for file, edits := range byFile {
		slices.SortFunc(edits, func(a, b *proposal) int { return cmp.Compare(a.at.Start, b.at.Start) })
		old, done := p.Workspace.Source(edits[0].repair.Edit.File), 0
		var text []byte
		for _, edit := range edits {
			if edit.at.Start < done {
				return nil, false
			}
			text, done = append(append(text, old[done:edit.at.Start]...), edit.text...), edit.at.End
		}
		overlay[file] = append(text, old[done:]...)
	}
	return overlay, true
}

// outcome is what one argument gets, in terms that two evaluations share.
type outcome struct {
	name string
	// right holds the values that fit.
	right map[string]bool
	// faulty counts the alternatives of the wrong form; unsettled, those that fail or are unknown.
	faulty, unsettled int
}

func outcomesOf(uses []*model.Use) map[string]*outcome {
	outcomes := map[string]*outcome{}
	for _, u := range uses {
		for _, a := range u.Arguments() {
			id := u.Resource.Label() + " " + a.Name
			if outcomes[id] == nil {
				outcomes[id] = &outcome{name: a.Name + " of " + u.Address, right: map[string]bool{}}
			}
			for _, c := range a.Candidates {
				outcomes[id].add(c)
			}
		}
	}
	return outcomes
}

func (o *outcome) add(c *model.Candidate) {
	switch {
	case c.Verdict == model.Fits:
		o.right[identityOf(c)] = true
	case c.Internal:
		// A described module's own values follow from its inputs, which are counted.
	case c.IsFaulty():
		o.faulty++
	case c.Verdict != model.Blank:
		o.unsettled++
	}
}

// identityOf tells values apart. A text with unknown parts differs from one
// evaluation to the next, so its form and its resource stand for it.
func identityOf(c *model.Candidate) string {
	switch {
	case hclscan.IsLiteral(c.Text):
		return c.Text
	case c.Key != nil && c.Key.Resource != nil:
		return fmt.Sprint(c.Form, " of ", c.Key.Resource.Label())
	case c.Instance != nil && c.Instance.Resource != nil:
		return fmt.Sprint(c.Form, " of ", c.Instance.Resource.Label())
	}
	return fmt.Sprint(c.Form)
}

// compare names an argument that is worse off after the edits. It is empty if there is none.
func compare(before, after *model.Model) string {
	if !before.Complete || !after.Complete || len(after.Problems) > len(before.Problems) {
		return "root " + before.Root + " uses it and cannot be evaluated in full"
	}
	for _, uses := range [][2][]*model.Use{{before.Uses, after.Uses}, {before.Opened, after.Opened}} {
		was, is := outcomesOf(uses[0]), outcomesOf(uses[1])
		for _, id := range slices.Sorted(maps.Keys(was)) {
			if old := was[id]; old.isBetterThan(cmp.Or(is[id], &outcome{})) {
				return fmt.Sprintf("%s in root %s would be worse off", old.name, before.Root)
			}
		}
	}
	return ""
}

func (o *outcome) isBetterThan(edited *outcome) bool {
	for value := range o.right {
		if !edited.right[value] {
			return true
		}
	}
	return edited.faulty > o.faulty || edited.unsettled > o.unsettled
}
