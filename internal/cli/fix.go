package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/kmscheck/kmscheck/internal/fix"
	"github.com/kmscheck/kmscheck/internal/report"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// maxFixRounds ends fixes that undo each other. Real ones settle in two or three.
const maxFixRounds = 10

// runAndFix fixes and checks again until nothing is left to fix, since one fix
// can uncover the next. The report is of the files as they are left.
func (a *app) runAndFix(ctx context.Context, opts validate.Options, stdin io.Reader) (validate.Report, error) {
	input := replay{rest: stdin}
	scope := a.fixScope(opts)
	var unwritten []finding.Problem
	for round := 0; ; round++ {
		r, err := a.runOnce(ctx, opts, input.fromStart())
		if err != nil {
			return r, err
		}
		r.Problems = append(r.Problems, unwritten...)
		select {
		case <-ctx.Done():
			// A run that was cut short may not have seen all that reads a value.
			if len(r.Problems) == 0 {
				r.Problems = []finding.Problem{{Message: context.Cause(ctx).Error()}}
			}
			return r, nil
		default:
		}
		if len(unwritten) > 0 {
			return r, nil
		}
		if round == maxFixRounds {
			a.say("stopped fixing after %d rounds: mend what remains by hand", round)
			return r, nil
		}

		plan := fix.Prepare(scope, r.Findings)
		var fixed []finding.Finding
		fixed, unwritten = plan.Apply()
		for _, f := range fixed {
			a.say("fixed %s", brief(f))
		}
		if len(fixed) == 0 && len(unwritten) == 0 {
			a.saySkipped(plan)
			return r, nil
		}
	}
}

func (a *app) printDiff(opts validate.Options, r validate.Report) error {
	plan := fix.Prepare(a.fixScope(opts), r.Findings)
	diff, notes, err := plan.Diff()
	if err != nil {
		return err
	}
	a.saySkipped(plan)
	for _, note := range notes {
		a.say("%s", report.Escape(note))
	}
	if _, err := io.WriteString(a.Stdout, diff); err != nil {
		return fmt.Errorf("cannot write the diff: %w", err)
	}
	return nil
}

func (a *app) fixScope(opts validate.Options) fix.Scope {
	named := slices.Clone(opts.Paths)
	for _, variable := range opts.Variables {
		if variable.File != "" {
			named = append(named, variable.File)
		}
	}
	return fix.NewScope(a.Dir, named, a.getenv("TF_DATA_DIR"))
}

func (a *app) saySkipped(plan *fix.Plan) {
	for _, skip := range plan.Skipped {
		a.say("did not fix %s: %v", brief(skip.Finding), skip.Reason)
	}
}

// brief names a finding by the place that its fix changes.
func brief(f finding.Finding) string {
	at := f.Fix.Edits[0]
	return report.Escape(fmt.Sprintf("%s at %s:%d", f.Rule, at.File, at.Line))
}
