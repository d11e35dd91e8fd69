package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"github.com/kmscheck/kmscheck/internal/report"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// checkedRunner carries one module's findings to the rules.
type checkedRunner struct {
	tflint.Runner
	// base leads from where tflint was started to the module, as its file names do.
	base     string
	findings []finding.Finding
}

// rule is one kmscheck rule, as tflint sees it.
type rule struct {
	tflint.DefaultRule
	name         string
	severity     finding.Severity
	offByDefault bool
}

func tflintName(name string) string { return "kmscheck_" + strings.ReplaceAll(name, "-", "_") }

func (r *rule) Name() string { return tflintName(r.name) }

func (r *rule) Enabled() bool { return !r.offByDefault }

func (r *rule) Severity() tflint.Severity {
	switch r.severity {
	case finding.Notice:
		return tflint.NOTICE
	case finding.Warning:
		return tflint.WARNING
	default:
		return tflint.ERROR
	}
}

func (r *rule) Check(runner tflint.Runner) error {
	checked, ok := runner.(*checkedRunner)
	if !ok {
		return fmt.Errorf("internal error, please report it: %T holds no findings", runner)
	}
	for _, f := range checked.findings {
		if f.Rule != r.name {
			continue
		}
		at := hcl.Range{
			Filename: filepath.Join(checked.base, filepath.FromSlash(f.File)),
			Start:    hcl.Pos{Line: f.Line, Column: f.Column, Byte: f.StartByte},
			End:      hcl.Pos{Line: f.EndLine, Column: f.EndColumn, Byte: f.EndByte},
		}
		// tflint takes the severity from the rule, but here each finding has its own.
		if err := runner.EmitIssue(&rule{name: r.name, severity: f.Severity}, message(f), at); err != nil {
			return err
		}
	}
	return nil
}

// message is one line, since tflint's compact format gives an issue no more.
func message(f finding.Finding) string {
	parts := []string{f.Message}
	if f.Environment != "" {
		parts = append(parts, "environment: "+f.Environment)
	}
	if f.Effect != "" {
		parts = append(parts, f.Effect)
	}
	if f.Fix != nil && f.Fix.Description != "" {
		if strings.Contains(f.Fix.Description, "\n") {
			parts = append(parts, "run kmscheck for the fix")
		} else {
			parts = append(parts, "fix: "+f.Fix.Description)
		}
	}
	return report.Escape(strings.Join(parts, "; "))
}
