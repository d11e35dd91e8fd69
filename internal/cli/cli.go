// Package cli is kmscheck's command line.
package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kmscheck/kmscheck/internal/report"
	"github.com/kmscheck/kmscheck/pkg/validate"
	"github.com/kmscheck/kmscheck/rules"
)

// The exit codes.
const (
	exitClean      = 0
	exitFindings   = 1
	exitIncomplete = 2
)

// Process is all that the command line knows of the process it runs in.
type Process struct {
	// Args leaves out the program's name.
	Args []string
	// Env is in the form of os.Environ.
	Env []string
	// Dir is the working directory.
	Dir            string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Version is the stamped version. If it is empty, the build's is used.
	Version string
}

// dependencies are what the command line drives.
type dependencies struct {
	run        func(context.Context, validate.Options) (validate.Report, error)
	rules      func() []rules.Rule
	errorCodes func() []rules.ErrorCode
	isTerminal func(io.Writer) bool
	// grace is how long run may take to return once its context has ended.
	grace time.Duration
}

// app is one invocation.
type app struct {
	Process
	dependencies
	exit int
}

// Main runs a command line and returns its exit code.
func Main(ctx context.Context, p Process) int {
	return execute(ctx, p, dependencies{
		run: validate.Run, rules: rules.All, errorCodes: rules.ErrorCodes,
		isTerminal: isTerminal, grace: 900 * time.Millisecond,
	})
}

func execute(ctx context.Context, p Process, deps dependencies) int {
	a := &app{Process: p, dependencies: deps}
	var err error
	if a.Dir, err = filepath.Abs(a.Dir); err != nil {
		a.say("cannot find the working directory: %v", err)
		return exitIncomplete
	}
	if a.Stdin == nil {
		a.Stdin = strings.NewReader("")
	}
	root := a.rootCommand()
	root.SetArgs(withTerraformSpellings(p.Args))
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		a.say("%v", err)
		return exitIncomplete
	}
	return a.exit
}

// say tells the user something that is not part of the report.
func (a *app) say(format string, args ...any) {
	fmt.Fprintln(a.Stderr, "kmscheck:", report.EscapeLines(fmt.Sprintf(format, args...)))
}

// getenv takes the last setting of name, as os/exec does.
func (a *app) getenv(name string) string {
	for _, entry := range slices.Backward(a.Env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// path resolves a file that the user named.
func (a *app) path(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(a.Dir, name)
}
