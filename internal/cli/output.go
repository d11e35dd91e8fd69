package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/report"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// output is one --format.
type output struct {
	report.Format
	// file is empty for standard output.
	file string
}

func (o output) onStdout() bool { return o.file == "" }

// ownsStdout is false for annotations, which the runner takes out of the log.
func (o output) ownsStdout() bool { return o.onStdout() && o.Name != "github" }

func formatNames(formats []report.Format) []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.Name
	}
	return names
}

func (a *app) parseOutputs(specs []string, formats []report.Format) ([]output, error) {
	names := formatNames(formats)
	var outputs []output
	for _, spec := range specs {
		name, file, hasFile := strings.Cut(spec, "=")
		index := slices.Index(names, name)
		switch {
		case index < 0:
			return nil, fmt.Errorf("unknown format %q: %s", name, suggest.Choice(name, names))
		case hasFile && file == "":
			return nil, fmt.Errorf("--format %s needs a file name after the =", spec)
		case file == "-":
			file = ""
		}
		next := output{formats[index], file}
		for _, earlier := range outputs {
			if next.onStdout() && earlier.onStdout() && (name == earlier.Name || next.ownsStdout() && earlier.ownsStdout()) {
				return nil, fmt.Errorf("%s and %s cannot share standard output: send one to a file, as in --format %[2]s=FILE", earlier.Name, name)
			}
		}
		outputs = append(outputs, next)
	}
	return outputs, nil
}

// withDefault adds the first of formats if standard output has no report.
func withDefault(outputs []output, formats []report.Format) []output {
	if slices.ContainsFunc(outputs, output.ownsStdout) {
		return outputs
	}
	return append(outputs, output{Format: formats[0]})
}

func (a *app) reportOptions(color string) report.Options {
	opts := report.Options{Color: a.colored(color, a.Stdout), Width: a.width(), Dir: a.Dir, Version: a.version(), Rules: a.rules()}
	if top, ok := source.RepositoryTop(a.Dir); ok {
		opts.Top = top
	}
	return opts
}

// write tries every output, even after one has failed. Once a signal has ended
// ctx, files keep their old contents. A time-out is a result, and is written.
func (a *app) write(ctx context.Context, outputs []output, r validate.Report, opts report.Options) error {
	var errs []error
	for _, out := range outputs {
		var err error
		switch {
		case out.onStdout():
			err = out.Write(a.Stdout, r, opts)
		case errors.Is(ctx.Err(), context.Canceled):
			err = context.Cause(ctx)
		default:
			err = a.writeFile(out, r, opts)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("cannot write the %s report: %w", out.Name, err))
		}
	}
	return errors.Join(errs...)
}

func (a *app) writeFile(out output, r validate.Report, opts report.Options) error {
	opts.Color, opts.Width = false, 0
	var contents bytes.Buffer
	if err := out.Write(&contents, r, opts); err != nil {
		return err
	}
	if err := saveReport(a.path(out.file), contents.Bytes()); err != nil {
		return fmt.Errorf("%s: %s", out.file, source.Cause(err))
	}
	return nil
}
