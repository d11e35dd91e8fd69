package validate

import (
	"context"
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/fixplan"
)

// hasRepairs reports whether a target's findings have to wait for planFixes.
func (t *target) hasRepairs() bool { return t.model != nil && len(t.model.Repairable()) > 0 }

// planFixes decides which edits the findings will carry. If no edit is asked for, it reads nothing.
func (r *run) planFixes(ctx context.Context, targets []*target) {
	if !slices.ContainsFunc(targets, (*target).hasRepairs) {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			r.problem("", fmt.Sprintf("internal error while planning fixes, please report it: %v", cause))
		}
	}()
	plan := fixplan.Run{Settings: r.settings, Workspace: r.workspace, Inputs: r.inputs, FoundVarFiles: r.foundVarFiles}
	for _, t := range targets {
		plan.Checked = append(plan.Checked, fixplan.Checked{Root: t.root, Model: t.model})
	}
	for _, env := range r.config.Environments {
		plan.Environments = append(plan.Environments, r.workspace.Root(env.Root, env.VarFiles...))
	}
	fixplan.Plan(ctx, plan)
}
