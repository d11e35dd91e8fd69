package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kmscheck/kmscheck/internal/baseline"
	"github.com/kmscheck/kmscheck/internal/report"
	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

type checkFlags struct {
	runFlags
	failOn                   string
	only, disable            []string
	baseline, writeBaseline  string
	fix, diff, verbose       bool
	changed, failOnUnchecked bool
}

func (a *app) rootCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "kmscheck [flags] [PATH...]",
		Short: "Find wrong IBM Cloud KMS wiring in Terraform, before apply",
		Long: `Find wrong IBM Cloud KMS wiring in Terraform, before apply.

A PATH is a directory to search, or a file, which stands for the roots that use
it; the default is ".". No terraform init is needed. With credentials in the
environment, existing instances and keys are also verified in IBM Cloud.

Exit codes: 0 passed, 1 findings, 2 could not check.`,
		Example: `  kmscheck ./terraform
  kmscheck --var-file envs/prod.tfvars --live
  kmscheck --fix
  kmscheck --format sarif=kmscheck.sarif`,
		Version:       a.version(),
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := a.mistypedCommand(cmd, paths); err != nil {
				return err
			}
			return a.check(cmd.Context(), f, paths)
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	}
	f.register(cmd, report.Formats())
	flags := cmd.Flags()
	flags.BoolVar(&f.verbose, "verbose", false, "list each unchecked argument, with the reason")
	flags.BoolVar(&f.changed, "changed", false, "take each PATH as a changed file, and pass if no root uses any")
	choiceVar(cmd, &f.failOn, "fail-on", "warning", "least `LEVEL` that exits 1", "error", "warning", "notice", "never")
	flags.BoolVar(&f.failOnUnchecked, "fail-on-unchecked", false, "exit 2 if any argument is unchecked")
	flags.StringSliceVar(&f.only, "only", nil, "report only this `RULE`; repeatable")
	flags.StringSliceVar(&f.disable, "disable", nil, "do not report this `RULE`; repeatable")
	completeFlag(cmd, "only", a.ruleNames)
	completeFlag(cmd, "disable", a.ruleNames)
	flags.StringVar(&f.baseline, "baseline", "", "leave out the findings accepted in `FILE`")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "accept the present findings in `FILE`")
	flags.BoolVar(&f.fix, "fix", false, "apply the safe fixes, then report what remains")
	flags.BoolVar(&f.diff, "diff", false, "print the safe fixes as a unified diff, and change nothing")
	// Defined here so that cobra does not claim -v, which starts -var.
	flags.Bool("version", false, "print the version")

	cmd.SetVersionTemplate("kmscheck {{.Version}}\n")
	cmd.SetFlagErrorFunc(flagError)
	cmd.AddCommand(a.inventoryCommand(), a.rulesCommand(), a.explainCommand(), a.versionCommand(), a.completionCommand())
	return cmd
}

// mistypedCommand catches a first PATH that does not exist and is nearly a command.
func (a *app) mistypedCommand(root *cobra.Command, paths []string) error {
	if len(paths) == 0 || strings.ContainsAny(paths[0], `./\`) {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	nearest, ok := suggest.Nearest(paths[0], names)
	if _, err := os.Lstat(a.path(paths[0])); ok && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%q is neither a path nor a command: did you mean %q?", paths[0], "kmscheck "+nearest)
	}
	return nil
}

// outputs checks the flags that compete for the report and for standard output.
func (f checkFlags) outputs(a *app) ([]output, error) {
	outputs, err := a.parseOutputs(f.formats, report.Formats())
	switch {
	case err != nil:
		return nil, err
	case f.fix && f.diff:
		return nil, errors.New("--fix and --diff contradict each other: --diff shows what --fix would change")
	case f.baseline != "" && f.writeBaseline != "":
		return nil, errors.New("--write-baseline accepts every present finding: leave out --baseline")
	case f.diff && slices.ContainsFunc(outputs, output.onStdout):
		return nil, errors.New("--diff takes standard output: send the report to a file, as in --format json=FILE")
	case f.diff:
		return outputs, nil
	}
	return withDefault(outputs, report.Formats()), nil
}

func (a *app) check(ctx context.Context, f checkFlags, paths []string) error {
	opts, err := f.options(a, paths)
	if err != nil {
		return err
	}
	opts.Only, opts.Disable, opts.Baseline, opts.Changed = f.only, f.disable, f.baseline, f.changed
	opts.FailOnUnchecked = f.failOnUnchecked
	outputs, err := f.outputs(a)
	if err != nil {
		return err
	}
	if err := a.checkDestinations(opts, outputs, f.writeBaseline); err != nil {
		return err
	}

	ctx, cancel := withTimeout(ctx, f.timeout)
	defer cancel()
	run := a.runOnce
	if f.fix {
		run = a.runAndFix
	}
	r, err := run(ctx, opts, a.stdin(ctx, opts))
	if err != nil {
		return err
	}

	style := a.reportOptions(f.color)
	style.Verbose = f.verbose
	if f.writeBaseline != "" {
		a.writeBaseline(f.writeBaseline, &r)
	} else if f.failOn != "never" {
		if style.FailOn, err = finding.ParseSeverity(f.failOn); err != nil {
			return err
		}
	}
	switch {
	case len(r.Problems) > 0:
		a.exit = exitIncomplete
	case slices.ContainsFunc(r.Findings, style.Fails):
		a.exit = exitFindings
	}

	err = a.write(ctx, outputs, r, style)
	if f.diff {
		style.Color = a.colored(f.color, a.Stderr)
		err = errors.Join(err, report.Compact(a.Stderr, r, style), a.printDiff(opts, r))
	}
	return err
}

// writeBaseline keeps the old file after an incomplete run, which would drop
// accepted findings from it.
func (a *app) writeBaseline(file string, r *validate.Report) {
	if len(r.Problems) > 0 {
		a.say("%s was not written, because the run is incomplete", file)
	} else if err := baseline.Write(file, a.Dir, r.ByEnvironment); err != nil {
		r.Problems = append(r.Problems, finding.Problem{Message: err.Error()})
	} else {
		a.say("accepted %s in %s", report.Count(len(r.Findings), "finding"), file)
	}
}
