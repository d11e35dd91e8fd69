//go:build linux

package benchmark

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

var (
	faultTable  = flag.String("faults", workingFaults, "a table of real faults and the commits that fixed them, such as "+heldOutFaults)
	faultClones = flag.String("clones", "", "a directory of git clones, each named OWNER+NAME, that hold the commits of -faults")
	otherBinary = flag.String("kmscheck", "", "the absolute path of a kmscheck to try on real or planted faults, instead of one built from this tree")
)

// BenchmarkRealFaults checks each fault's commit and its fix, offline and with no
// variables, and prints what became of it.
func BenchmarkRealFaults(b *testing.B) {
	if *faultClones == "" {
		b.Skip("name a directory of clones with -clones")
	}
	binary := binaryToTry(b)
	counts := map[outcome]float64{}
	for _, fault := range readFaults(b, *faultTable) {
		clone := filepath.Join(*faultClones, strings.ReplaceAll(fault.repository, "/", "+"))
		before := runOffline(b, binary, extract(b, clone, fault.parent), fault.root)
		after := runOffline(b, binary, extract(b, clone, fault.fix), fault.root)
		result := fault.judge(before, after)
		counts[result]++
		fmt.Printf("%-10s %s: %s\n", result, fault.id, fault.description)
	}
	b.ReportMetric(0, "ns/op")
	for _, result := range []outcome{caught, persists, noticed, unchecked, silent} {
		b.ReportMetric(counts[result], string(result))
	}
}

func binaryToTry(b *testing.B) string {
	if *otherBinary != "" {
		return *otherBinary
	}
	return build(b)
}

// extract writes a commit's Terraform, and the data files that it may read, to a
// new directory. It leaves the clone as it was, and needs none of its other files.
func extract(b *testing.B, clone, commit string) string {
	dir, index := b.TempDir(), filepath.Join(b.TempDir(), "index")
	git := func(stdin []byte, args ...string) []byte {
		var stderr bytes.Buffer
		cmd := exec.Command("git", append([]string{"-C", clone, "--work-tree", dir}, args...)...)
		cmd.Env = append(os.Environ(), "GIT_INDEX_FILE="+index)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
		out, err := cmd.Output()
		if err != nil {
			b.Fatalf("reading %s from %s: %v\n%s", commit, clone, err, &stderr)
		}
		return out
	}
	git(nil, "read-tree", commit)
	files := git(nil, "ls-files", "-z", "--", "*.tf*", "*.hcl", "*.json", "*.yaml", "*.yml")
	git(files, "checkout-index", "-z", "--stdin")
	// kmscheck finds the top of a repository by its .git.
	write(b, dir, ".git/HEAD", "")
	return dir
}

func runOffline(b *testing.B, binary, dir, root string) validate.Report {
	var stderr bytes.Buffer
	cmd := exec.Command(binary, "--offline", "--format", "json", root)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, []string{}, &stderr
	// Findings and unreadable files change the exit code, so only a missing report is a failure.
	out, exit := cmd.Output()
	var report validate.Report
	if err := json.Unmarshal(out, &report); err != nil {
		b.Fatalf("no report for %s: %v (%v)\n%s", root, err, exit, &stderr)
	}
	return report
}

// outcome is the most that a report said about a fault.
type outcome string

const (
	// caught is an error or warning that the fix removes.
	caught outcome = "caught"
	// persists is an error or warning that the fixed commit has too.
	persists outcome = "persists"
	// noticed is a notice that the fix removes. It does not fail the gate.
	noticed   outcome = "notice"
	unchecked outcome = "unchecked"
	silent    outcome = "silent"
)

func (f realFault) judge(before, after validate.Report) outcome {
	found := slices.DeleteFunc(slices.Clone(before.Findings), func(other finding.Finding) bool { return !f.fits(other) })
	// A fix moves lines, so a finding is recognized by what it is about.
	removed := func(old finding.Finding) bool {
		return !slices.ContainsFunc(after.Findings, func(later finding.Finding) bool {
			return later.Rule == old.Rule && later.File == old.File && later.Address == old.Address &&
				later.Argument == old.Argument && failsGate(later) == failsGate(old)
		})
	}
	switch {
	case slices.ContainsFunc(found, func(old finding.Finding) bool { return failsGate(old) && removed(old) }):
		return caught
	case slices.ContainsFunc(found, failsGate):
		return persists
	case slices.ContainsFunc(found, removed):
		return noticed
	case slices.ContainsFunc(before.Unchecked, func(u finding.Unchecked) bool { return f.covers(u.File, u.Line) }):
		return unchecked
	}
	return silent
}

// fits says whether a finding is of one of the fault's rules, and sits at or leads to one of its places.
func (f realFault) fits(found finding.Finding) bool {
	return slices.Contains(f.rules, found.Rule) && (f.covers(found.File, found.Line) ||
		slices.ContainsFunc(found.Trail, func(step finding.Step) bool { return f.covers(step.File, step.Line) }))
}

func failsGate(f finding.Finding) bool { return f.Severity >= finding.Warning }

func TestOutcomeOfRealFault(t *testing.T) {
	fault := realFault{places: []place{{"main.tf", 10, 12}}, rules: []string{"wrong-key-crn"}}
	at := func(line int) finding.Range { return finding.Range{File: "main.tf", Line: line} }
	reported := func(rule string, severity finding.Severity, line int, trail ...finding.Step) validate.Report {
		return validate.Report{Findings: []finding.Finding{{Rule: rule, Severity: severity, Range: at(line), Trail: trail}}}
	}
	listed := func(file string, line int) validate.Report {
		return validate.Report{Unchecked: []finding.Unchecked{{File: file, Line: line}}}
	}
	warning, notice := reported("wrong-key-crn", finding.Warning, 12), reported("wrong-key-crn", finding.Notice, 10)
	for name, test := range map[string]struct {
		before, after validate.Report
		want          outcome
	}{
		"removed by the fix":    {before: warning, want: caught},
		"only a notice after":   {before: warning, after: notice, want: caught},
		"reached by the trail":  {before: reported("wrong-key-crn", finding.Error, 40, finding.Step{Range: at(11)}), want: caught},
		"only moved by the fix": {before: warning, after: reported("wrong-key-crn", finding.Warning, 30), want: persists},
		"a notice":              {before: notice, want: noticed},
		"a notice that stays":   {before: notice, after: notice, want: silent},
		"another rule":          {before: reported("not-a-kms", finding.Error, 11), want: silent},
		"another line":          {before: reported("wrong-key-crn", finding.Error, 13), want: silent},
		"unchecked there":       {before: listed("main.tf", 11), want: unchecked},
		"unchecked elsewhere":   {before: listed("other.tf", 11), want: silent},
	} {
		if got := fault.judge(test.before, test.after); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
