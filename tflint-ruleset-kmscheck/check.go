package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/report"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

const timeout = 2 * time.Minute

// request is one root module to check.
type request struct {
	dir string
	// overlay replaces the text of files on disk.
	overlay map[string][]byte
	env     []string
	// values beat every other source of a variable.
	values  map[string]cty.Value
	disable []string
}

// check runs the engine offline. A problem is an error and not an issue, which
// --only, --filter or --force would hide.
func check(req request) ([]finding.Finding, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	// tflint visits the directories below itself, those without Terraform included.
	if len(hclscan.NewWorkspace(hclscan.Settings{Dir: req.dir, Overlay: req.overlay}).Root(req.dir).Files()) == 0 {
		return nil, nil
	}
	opts := validate.Options{
		Dir: req.dir, Shallow: true, Overlay: req.overlay, Env: req.env, Cloud: validate.Offline, EnableAll: true, Disable: req.disable,
	}
	if len(req.values) > 0 {
		opts.Overlay = map[string][]byte{overridesFile: formatVarFile(req.values)}
		maps.Copy(opts.Overlay, req.overlay)
		opts.Variables = []validate.Variable{{File: overridesFile}}
	}
	r, err := validate.Run(ctx, opts)
	if err != nil {
		r.Problems = []finding.Problem{{Message: err.Error()}}
	}
	if len(r.Problems) > 0 {
		return nil, incomplete(req.dir, r.Problems)
	}
	hideVarFile(r.Findings)
	return r.Findings, nil
}

func incomplete(dir string, problems []finding.Problem) error {
	lines := []string{"kmscheck could not check " + report.Escape(dir) + ":"}
	for _, p := range problems {
		place := ""
		if p.Line > 0 {
			place = fmt.Sprintf("%s:%d: ", p.File, p.Line)
		} else if p.File != "" {
			place = p.File + ": "
		}
		lines = append(lines, "  "+report.Escape(place+p.Message))
	}
	return errors.New(strings.Join(lines, "\n"))
}
