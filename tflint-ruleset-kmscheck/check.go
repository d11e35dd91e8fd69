package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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
	env []string
	// values beat every other source of a variable.
	values  map[string]cty.Value
	disable []string
}

// check runs the engine offline. A problem is an error and not an issue, which
// --only, --filter or --force would hide.
func check(req request) ([]finding.Finding, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	paths, owns, err := scope(ctx, req)
	if err != nil || len(paths) == 0 {
		return nil, err
	}
	opts := validate.Options{Dir: req.dir, Paths: paths, Env: req.env, Cloud: validate.Offline, Disable: req.disable}
	if len(req.values) > 0 {
		file, err := writeVarFile(req.values)
		if err != nil {
			return nil, fmt.Errorf("cannot pass tflint's variables to kmscheck: %w; set TMPDIR to a writable directory", err)
		}
		defer os.Remove(file)
		opts.Variables = []validate.Variable{{File: file}}
	}
	r, err := validate.Run(ctx, opts)
	if err != nil {
		r.Problems = []finding.Problem{{Message: err.Error()}}
	}
	if len(r.Problems) > 0 {
		return nil, incomplete(req.dir, r.Problems)
	}
	for _, v := range opts.Variables {
		hideVarFile(r.Findings, v.File)
	}
	return slices.DeleteFunc(r.Findings, func(f finding.Finding) bool { return !owns(f.File) }), nil
}

// scope picks the paths that stand for the module and, as far as can be, for no
// root below it: tflint visits those itself. owns tells whose a finding is.
func scope(ctx context.Context, req request) (paths []string, owns func(file string) bool, err error) {
	dir, err := filepath.EvalSymlinks(req.dir)
	if err != nil {
		return nil, nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		extension := filepath.Ext(strings.TrimSuffix(name, ".json"))
		if !entry.IsDir() && !strings.HasPrefix(name, ".") && (extension == ".tf" || extension == ".tofu") {
			paths = append(paths, name)
		}
	}
	workspace := hclscan.NewWorkspace(hclscan.Settings{Dir: dir, Env: req.env})
	root := workspace.Root(dir)
	// The run that follows meets the same problems, and reports them.
	users, _ := workspace.Roots(ctx, paths)
	if !slices.ContainsFunc(users, func(user *hclscan.Root) bool { return user.Dir() != root.Dir() }) {
		return paths, func(string) bool { return true }, nil
	}
	// A module that its own examples call is a root only when its directory is named.
	files := root.Files()
	return []string{"."}, func(file string) bool { return slices.Contains(files, file) }, nil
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
