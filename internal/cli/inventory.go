package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/kmscheck/kmscheck/internal/report"
)

func (a *app) inventoryCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "inventory [flags] [PATH...]",
		Short: "Show which key protects what, and what has none",
		Long: `Show which key protects what, what has no key, which keys are unused, and how
each key is rotated and guarded. With --state, show where it differs from the code.

Findings do not affect the exit code: it is 0, or 2 if the inventory is incomplete.`,
		Example: "  kmscheck inventory --format csv=keys.csv ./terraform",
		RunE:    func(cmd *cobra.Command, paths []string) error { return a.inventory(cmd.Context(), f, paths) },
	}
	f.register(cmd, report.InventoryFormats())
	return cmd
}

func (a *app) inventory(ctx context.Context, f runFlags, paths []string) error {
	opts, err := f.options(a, paths)
	if err != nil {
		return err
	}
	opts.Inventory = true
	outputs, err := a.parseOutputs(f.formats, report.InventoryFormats())
	if err != nil {
		return err
	}
	if err := a.checkDestinations(opts, outputs, ""); err != nil {
		return err
	}
	ctx, cancel := withTimeout(ctx, f.timeout)
	defer cancel()
	r, err := a.runOnce(ctx, opts, a.stdin(ctx, opts))
	if err != nil {
		return err
	}
	if len(r.Problems) > 0 {
		a.exit = exitIncomplete
	}
	return a.write(ctx, withDefault(outputs, report.InventoryFormats()), r, a.reportOptions(f.color))
}
