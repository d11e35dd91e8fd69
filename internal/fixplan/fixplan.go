// Package fixplan decides which edit mends an argument of the wrong form, and
// turns each edit that it cannot show to be safe into advice.
//
// An edit must pass two checks in every root that reads its file. By the syntax,
// the changed value reaches only arguments that ask for the edit. And evaluated
// with all the edits in place, no argument is worse off.
package fixplan

import (
	"context"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/wiring"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Checked is a root of the run. Model may be nil if it has no repairs.
type Checked struct {
	Root  *hclscan.Root
	Model *model.Model
}

// Run describes the run whose fixes are planned.
type Run struct {
	// Settings are those of Workspace, which the roots belong to.
	Settings  hclscan.Settings
	Workspace *hclscan.Workspace
	Inputs    wiring.Inputs
	Checked   []Checked
	// Environments are the roots that the config file lists, checked or not.
	Environments []*hclscan.Root
	// FoundVarFiles, if set, gives the files that are each an environment of the root in dir.
	FoundVarFiles func(dir string) []string
}

// change is an edit of a real file. Roots that reach the file by different links agree on it.
type change struct {
	at   hclscan.Span
	text string
}

// proposal is an edit that some faulty argument asks for.
type proposal struct {
	change
	repair hclscan.Repair
	// roots are those that the edit has a bearing on, with the validations that read it there.
	roots       []*root
	validations map[*root][]hclscan.Validation
	// objection says why the edit is not safe. It is empty while nothing speaks against it.
	objection string
}

type planner struct {
	Run
	ctx       context.Context
	checked   []*root
	proposals map[change]*proposal
	// repository is nil until an edit needs it.
	repository *repository
}

// Plan sets the Fix of each candidate that has repairs: the safe edit nearest the argument, or else advice.
func Plan(ctx context.Context, run Run) {
	p := &planner{Run: run, ctx: ctx, proposals: map[change]*proposal{}}
	for _, checked := range run.Checked {
		p.checked = append(p.checked, &root{Root: checked.Root, inputs: run.Inputs, model: checked.Model})
	}
	choices := map[*model.Candidate]hclscan.Repair{}
	var chosen []*proposal
	isChosen := map[*proposal]bool{}
	for i, checked := range run.Checked {
		if checked.Model == nil {
			continue
		}
		for _, c := range checked.Model.Repairable() {
			nearest := slices.IndexFunc(c.Repairs, func(r hclscan.Repair) bool { return p.propose(p.checked[i], r).objection == "" })
			choices[c] = c.Repairs[max(nearest, 0)]
			if edit := p.proposals[p.changeOf(choices[c])]; nearest >= 0 && !isChosen[edit] {
				isChosen[edit], chosen = true, append(chosen, edit)
			}
		}
	}
	p.tryOut(nil, chosen)
	for c, repair := range choices {
		c.Fix = fixOf(c, repair, p.proposals[p.changeOf(repair)].objection)
	}
}

func (p *planner) changeOf(repair hclscan.Repair) change {
	return change{p.Workspace.Span(repair.Edit.Range), repair.Edit.Text}
}

// propose checks the readers of an edit, the first time that it is asked for.
func (p *planner) propose(asker *root, repair hclscan.Repair) *proposal {
	key := p.changeOf(repair)
	if p.proposals[key] == nil {
		edit := &proposal{change: key, repair: repair, validations: map[*root][]hclscan.Validation{}}
		edit.objection = p.checkReaders(edit, asker)
		p.proposals[key] = edit
	}
	return p.proposals[key]
}

func fixOf(c *model.Candidate, repair hclscan.Repair, objection string) *finding.Fix {
	at := repair.Edit.Range
	if objection != "" {
		return &finding.Fix{
			Description: "this needs " + repair.Expression + "; what is written at " + at.String() + " is left as it is, because " + objection,
			Edits:       []finding.Edit{},
		}
	}
	fix := &finding.Fix{Description: repair.Expression, Edits: []finding.Edit{repair.Edit}}
	if at.File != c.Trace.Place.File || at.Line != c.Trace.Place.Line {
		fix.Description += " (at " + at.String() + ")"
	}
	return fix
}
