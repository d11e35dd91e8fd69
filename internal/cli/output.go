package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
		case slices.Contains([]string{".tf", ".tofu", ".tfvars"}, filepath.Ext(strings.TrimSuffix(file, ".json"))):
			return nil, fmt.Errorf("--format %s would overwrite a Terraform file: name another file", spec)
		case file == "-":
			file = ""
		}
		next := output{formats[index], file}
		for _, earlier := range outputs {
			switch {
			case next.onStdout() && earlier.onStdout() && (name == earlier.Name || next.ownsStdout() && earlier.ownsStdout()):
				return nil, fmt.Errorf("%s and %s cannot share standard output: send one to a file, as in --format %[2]s=FILE", earlier.Name, name)
			case !next.onStdout() && !earlier.onStdout() && a.path(file) == a.path(earlier.file):
				return nil, fmt.Errorf("%s and %s cannot both be written to %s: give each its own file", earlier.Name, name, file)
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
	opts := report.Options{Color: a.colored(color, a.Stdout), Dir: a.Dir, Version: a.version(), Rules: a.rules()}
	if top, ok := source.RepositoryTop(a.Dir); ok {
		opts.Top = top
	}
	return opts
}

// write tries every output, even after one has failed.
func (a *app) write(outputs []output, r validate.Report, opts report.Options) error {
	var errs []error
	for _, out := range outputs {
		var err error
		if out.onStdout() {
			err = out.Write(a.Stdout, r, opts)
		} else {
			err = a.writeFile(out, r, opts)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("cannot write the %s report: %w", out.Name, err))
		}
	}
	return errors.Join(errs...)
}

// writeFile writes in place, since the name may be a device or a pipe.
func (a *app) writeFile(out output, r validate.Report, opts report.Options) error {
	opts.Color = false
	var contents bytes.Buffer
	if err := out.Write(&contents, r, opts); err != nil {
		return err
	}
	path := a.path(out.file)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, contents.Bytes(), 0o666)
}
