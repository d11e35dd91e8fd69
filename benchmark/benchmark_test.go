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

// job is one command in one directory. Exit codes above worst mean that it did not do its work.
type job struct {
	name, dir string
	worst     int
	command   []string
}

// measure reports each job's median time and peak memory, and returns its median
// CPU time. The jobs take turns, so that a machine whose speed drifts still gives true ratios.
func measure(b *testing.B, jobs ...job) []time.Duration {
	times, cpuTimes := make([][]time.Duration, len(jobs)), make([][]time.Duration, len(jobs))
	peaks := make([]int64, len(jobs))
	for b.Loop() {
		for i, j := range jobs {
			cmd := exec.Command(j.command[0], j.command[1:]...)
			cmd.Dir = j.dir
			start := time.Now()
			err := cmd.Run()
			times[i] = append(times[i], time.Since(start))
			if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() < 0 || cmd.ProcessState.ExitCode() > j.worst {
				b.Fatalf("%s: %v", j.name, err)
			}
			cpuTimes[i] = append(cpuTimes[i], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
			peaks[i] = max(peaks[i], cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		}
	}
	b.ReportMetric(0, "ns/op")
	var cpu []time.Duration
	for i, j := range jobs {
		b.ReportMetric(float64(median(times[i]).Microseconds())/1000, j.name+"-ms")
		b.ReportMetric(float64(peaks[i])/1024, j.name+"-MiB")
		cpu = append(cpu, median(cpuTimes[i]))
	}
	return cpu
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

func BenchmarkCompare(b *testing.B) {
	binary := build(b)
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	kmscheck := func(name, dir string, paths ...string) job {
		return job{name, dir, 1, append([]string{binary, "--offline"}, paths...)}
	}
	parse := func(name, dir string) job { return job{name, dir, 0, []string{self, baselineArgument}} }
	sideBySide := func(b *testing.B, dir string) []job {
		jobs := []job{kmscheck("kmscheck", dir), parse("parse", dir)}
		if _, err := exec.LookPath("tflint"); err != nil {
			b.Log("tflint is not on PATH, and is left out")
			return jobs
		}
		// The empty network namespace keeps it from calling out. It exits 1 for
		// modules that are not installed, and 2 for findings.
		return append(jobs, job{"tflint", dir, 2, []string{"unshare", "-rn", "tflint", "--recursive"}})
	}

	b.Run("tree", func(b *testing.B) {
		if *realTree == "" {
			b.Skip("name a checkout with -tree")
		}
		measure(b, sideBySide(b, *realTree)...)
	})
	b.Run("one-file", func(b *testing.B) { measure(b, sideBySide(b, oneRoot(b, 1))...) })
	b.Run("200-roots", func(b *testing.B) {
		large := manyRoots(b, 2000)
		measure(b, append([]job{
			parse("tenfold-parse", large), kmscheck("tenfold-changed", large, "roots/r7/main.tf"), kmscheck("tenfold", large),
		}, sideBySide(b, manyRoots(b, 200))...)...)
	})
	b.Run("1000-resources", func(b *testing.B) {
		small, large := oneRoot(b, 200), oneRoot(b, 2000)
		measure(b, kmscheck("kmscheck", small), kmscheck("tenfold", large), parse("parse", small), parse("tenfold-parse", large))
	})
}

func BenchmarkLargeState(b *testing.B) {
	binary, dir := build(b), oneRoot(b, 200)
	writeState(b, filepath.Join(dir, "state.json"), 200, 100<<20)
	measure(b, job{"kmscheck", dir, 0, []string{binary, "--offline", "--state", "state.json"}})
}
