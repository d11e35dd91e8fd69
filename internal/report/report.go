// Package report writes the outcome of a run for people and for other programs.
//
// Whatever a report quotes may come from a stranger's pull request. In every
// format it stays text: it cannot steer a terminal or a CI runner.
package report

import (
	"io"
	"path/filepath"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
	"github.com/kmscheck/kmscheck/rules"
)

const (
	toolName = "kmscheck"
	// problemRule stands for the rule where a format needs one for a problem.
	problemRule = "problem"
)

// Options is what formats need to know beside the report.
type Options struct {
	// Color allows ANSI colours.
	Color bool
	// Verbose lists each unchecked argument, and shortens nothing.
	Verbose bool
	// Width is the number of columns that text may fill; zero means DefaultWidth.
	Width int
	// FailOn is the least severity that fails the run; zero means that none does.
	FailOn finding.Severity
	// Dir is the absolute working directory, and Top the top of its repository
	// if it is in one.
	Dir, Top string
	// Version is kmscheck's own.
	Version string
	Rules   []rules.Rule

	// noticeCode shows the code that a notice advises, though the report is not verbose.
	noticeCode bool
}

// Format is one way to write a report.
type Format struct {
	Name  string
	Write func(io.Writer, validate.Report, Options) error
}

// Formats lists the formats of a check, the default first.
func Formats() []Format {
	return []Format{
		{"text", Text},
		{"compact", Compact},
		{"json", JSON},
		{"github", GitHub},
		{"gitlab", GitLab},
		{"markdown", Markdown},
		{"sarif", SARIF},
		{"junit", JUnit},
		{"checkstyle", Checkstyle},
	}
}

// InventoryFormats lists the formats of the inventory, the default first.
func InventoryFormats() []Format {
	return []Format{
		{"text", InventoryTree},
		{"json", InventoryJSON},
		{"csv", InventoryCSV},
		{"mermaid", InventoryMermaid},
	}
}

// Fails reports whether f fails the run.
func (o Options) Fails(f finding.Finding) bool {
	return o.FailOn != 0 && f.Severity >= o.FailOn
}

// fromTop spells a report's path from the repository's top, where code hosts
// look for it.
func (o Options) fromTop(file string) string {
	if o.Top == "" {
		return file
	}
	path := filepath.FromSlash(file)
	if !filepath.IsAbs(path) {
		path = filepath.Join(o.Dir, path)
	}
	rel, err := filepath.Rel(o.Top, path)
	if err != nil {
		return file
	}
	return filepath.ToSlash(rel)
}
