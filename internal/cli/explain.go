package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kmscheck/kmscheck/internal/applylog"
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/explain"
	"github.com/kmscheck/kmscheck/internal/report"
	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
	"github.com/kmscheck/kmscheck/rules"
)

// patience is how long a log is read in silence.
const patience = 3 * time.Second

func (a *app) explainCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "explain {RULE | CODE | MESSAGE | - [PATH...]}",
		Short: "Explain a rule, an IBM error, or the log of a failed apply",
		Long: `Explain a rule, an IBM error code or message, or the log of a failed apply.

With -, read the log from standard input, name IBM's KMS errors in it, and check
PATH (default ".") for their causes. The check is offline unless --live is
given. Of the log, only the addresses of the failed resources are printed.`,
		Example: `  terraform apply 2>&1 | tee -i /dev/stderr | kmscheck explain -
  kmscheck explain - ./terraform < apply.log
  kmscheck explain E94ef
  kmscheck explain "The CRN specified in the request is not valid"
  kmscheck explain wrong-key-id`,
		ValidArgsFunction: func(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return completion(a.topics)(cmd, args, prefix)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return errors.New(`explain takes one rule or error code, a message, or - for a log, as in "kmscheck explain - < apply.log"`)
			case args[0] == "-":
				return a.explainLog(cmd.Context(), f, args[1:])
			}
			// A rule's name is easily copied with the brackets that reports put around it.
			return a.explainText(strings.Trim(strings.Join(args, " "), "[] "), a.reportOptions(f.color))
		},
	}
	f.register(cmd, nil)
	return cmd
}

// mistypedName is short enough not to be a credential, and so may be repeated.
var mistypedName = regexp.MustCompile(`^[\w-]{1,30}$`)

func (a *app) explainText(text string, style report.Options) error {
	for _, rule := range a.rules() {
		if strings.EqualFold(rule.Name, text) {
			return report.Rule(a.Stdout, rule, style)
		}
	}
	log, err := applylog.Read(strings.NewReader(text), catalog.CloudErrors())
	if err != nil {
		return err
	}
	switch known := log.Errors(); {
	case known != nil:
		return a.explainErrors(known, style)
	case mistypedName.MatchString(text):
		return fmt.Errorf("%q is no rule or known error code: %s", text, suggest.Hint(text, a.topics(), `"kmscheck rules" lists the rules`))
	}
	return errors.New(`that is no rule, and holds no KMS error that kmscheck knows: to explain a whole log, run "kmscheck explain - < FILE"`)
}

func (a *app) explainErrors(known []*catalog.CloudError, style report.Options) error {
	var text strings.Builder
	for i, e := range known {
		if i > 0 {
			text.WriteString("\n")
		}
		if err := report.CloudError(&text, e, a.rulesFor(e.Code), style); err != nil {
			return err
		}
	}
	_, err := io.WriteString(a.Stdout, text.String())
	return err
}

func (a *app) rulesFor(code string) []rules.Rule {
	codes := a.errorCodes()
	i := slices.IndexFunc(codes, func(c rules.ErrorCode) bool { return c.Code == code })
	return slices.DeleteFunc(a.rules(), func(rule rules.Rule) bool { return i < 0 || !slices.Contains(codes[i].Rules, rule.Name) })
}

func (a *app) explainLog(ctx context.Context, f runFlags, paths []string) error {
	opts, err := f.options(a, paths)
	if err != nil {
		return err
	}
	if opts.Plan == "-" || opts.State == "-" {
		return errors.New("the log takes standard input: name a file for --plan or --state")
	}
	opts.PerResource = true
	if opts.Cloud == validate.Auto {
		opts.Cloud = validate.Offline
	}
	log, err := a.readLog(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("cannot read the log: %w", err)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case log.Empty:
		return errors.New(`the log is empty: pipe both of Terraform's streams, as in "terraform apply 2>&1 | kmscheck explain -"`)
	}

	var r validate.Report
	if log.Failures != nil {
		// The time limit starts only now, since an apply can take hours.
		ctx, cancel := withTimeout(ctx, f.timeout)
		defer cancel()
		if r, err = a.runOnce(ctx, opts, strings.NewReader("")); err != nil {
			// The log cannot be read twice, so what it says is still shown.
			r.Problems = []finding.Problem{{Message: err.Error()}}
		}
	}
	x := explain.Pair(log, r, a.errorCodes())
	style := a.reportOptions(f.color)
	style.FailOn = finding.Warning
	switch {
	case len(r.Problems) > 0:
		a.exit = exitIncomplete
	case slices.ContainsFunc(x.Failures, func(failure explain.Failure) bool { return slices.ContainsFunc(failure.Findings, style.Fails) }):
		a.exit = exitFindings
	}
	return report.Explanation(a.Stdout, x, r, style)
}

// readLog reads on after a signal. Ctrl-C reaches Terraform too, and a closed
// pipe would kill it before it has saved its state.
func (a *app) readLog(ctx context.Context) (applylog.Log, error) {
	type outcome struct {
		log applylog.Log
		err error
	}
	done := make(chan outcome, 1)
	go func() {
		log, err := applylog.Read(a.Stdin, catalog.CloudErrors())
		done <- outcome{log, err}
	}()
	interrupted, slow := ctx.Done(), time.After(patience)
	for {
		select {
		case o := <-done:
			return o.log, o.err
		case <-interrupted:
			interrupted = nil
			a.say("waiting for the log to end, so that Terraform can save its state; a second signal ends kmscheck")
		case <-slow:
			if a.interactive(a.Stderr) {
				a.say(`reading the log until it ends; Terraform's questions show only with "| tee -i /dev/stderr" before kmscheck`)
			}
		}
	}
}

// topics lists the names that explain knows.
func (a *app) topics() []string {
	names := a.ruleNames()
	for _, code := range a.errorCodes() {
		names = append(names, code.Code)
	}
	return names
}
