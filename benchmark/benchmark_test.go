//go:build linux

// Package benchmark times whole processes side by side: kmscheck, tflint, and a
// baseline that only parses. docs/performance.md has the command and the figures.
package benchmark

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/parallel"
)

var realTree = flag.String("tree", "", "a checkout of real Terraform to measure too")

const baselineArgument = "parse-only"

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == baselineArgument {
		if err := parseAll(); err != nil {
			os.Exit(2)
		}
		return
	}
	os.Exit(m.Run())
}

// parseAll is the baseline: every .tf file below the working directory, on all cores.
func parseAll() error {
	var paths []string
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return filepath.SkipDir
		}
		if strings.HasSuffix(path, ".tf") {
			paths = append(paths, path)
		}
		return err
	})
	errs := make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		var text []byte
		text, errs[i] = os.ReadFile(paths[i])
		_, _ = hclsyntax.ParseConfig(text, paths[i], hcl.InitialPos)
	})
	return errors.Join(append(errs, err)...)
}

func build(b *testing.B) string {
	b.Helper()
	binary := filepath.Join(b.TempDir(), "kmscheck")
	if out, err := exec.Command("go", "build", "-o", binary, "../cmd/kmscheck").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return binary
}

// measure reports a command's median time and its peak memory. Exit codes above
// worst mean that it did not do the job.
func measure(b *testing.B, dir string, worst int, command ...string) {
	var times []time.Duration
	var peak int64
	for b.Loop() {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir = dir
		start := time.Now()
		err := cmd.Run()
		times = append(times, time.Since(start))
		if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() < 0 || cmd.ProcessState.ExitCode() > worst {
			b.Fatal(err)
		}
		peak = max(peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2].Microseconds())/1000, "median-ms")
	b.ReportMetric(float64(peak)/1024, "peak-MiB")
}

func BenchmarkCompare(b *testing.B) {
	kmscheck := build(b)
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	for _, input := range []struct {
		name   string
		write  func(*testing.B) string
		tflint bool
	}{
		{"tree", func(*testing.B) string { return *realTree }, true},
		{"one-file", func(b *testing.B) string { return oneRoot(b, 1) }, true},
		{"200-roots", func(b *testing.B) string { return manyRoots(b, 200) }, true},
		{"2000-roots", func(b *testing.B) string { return manyRoots(b, 2000) }, false},
		{"1000-resources", func(b *testing.B) string { return oneRoot(b, 200) }, false},
		{"10000-resources", func(b *testing.B) string { return oneRoot(b, 2000) }, false},
	} {
		b.Run(input.name, func(b *testing.B) {
			dir := input.write(b)
			if dir == "" {
				b.Skip("name a checkout with -tree")
			}
			b.Run("kmscheck", func(b *testing.B) { measure(b, dir, 1, kmscheck, "--offline") })
			b.Run("parse", func(b *testing.B) { measure(b, dir, 0, self, baselineArgument) })
			if input.name == "2000-roots" {
				b.Run("changed-file", func(b *testing.B) { measure(b, dir, 1, kmscheck, "--offline", "roots/r7/main.tf") })
			}
			if input.tflint {
				// The empty network namespace keeps it from calling out. It exits 1
				// for modules that are not installed, and 2 for findings.
				b.Run("tflint", func(b *testing.B) {
					if _, err := exec.LookPath("tflint"); err != nil {
						b.Skip("tflint is not on PATH")
					}
					measure(b, dir, 2, "unshare", "-rn", "tflint", "--recursive")
				})
			}
		})
	}
}

func BenchmarkLargeState(b *testing.B) {
	kmscheck, dir := build(b), oneRoot(b, 200)
	writeState(b, filepath.Join(dir, "state.json"), 200, 100<<20)
	measure(b, dir, 0, kmscheck, "--offline", "--state", "state.json")
}
