//go:build linux

package benchmark

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

var realTrees = flag.String("trees", "", "a directory of git checkouts of real Terraform, for the accuracy figures")

// checkouts copies each of -trees, so that they can be edited.
func checkouts(b *testing.B) []string {
	if *realTrees == "" {
		b.Skip("name a directory of checkouts with -trees")
	}
	entries, err := os.ReadDir(*realTrees)
	if err != nil {
		b.Fatal(err)
	}
	var dirs []string
	for _, entry := range entries {
		dir := filepath.Join(b.TempDir(), entry.Name())
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(*realTrees, entry.Name()))); err != nil {
			b.Fatal(err)
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

func check(b *testing.B, opts validate.Options) validate.Report {
	opts.Cloud = validate.Offline
	report, err := validate.Run(b.Context(), opts)
	if err != nil {
		b.Fatal(err)
	}
	return report
}

// fault is a file with one identifier swapped.
type fault struct {
	file, clean, planted, label string
}

// faults goes by the text alone, so that the evaluator has no say in where it is tested.
func faults(b *testing.B, dir string) []fault {
	const (
		index    = `(?:\[[^\]]*\])?`
		key      = `\bibm_(?:kms|kp)_key\.\w+` + index
		dataKey  = `data\.` + key + `\.keys\[0\]`
		instance = `ibm_resource_instance\.\w*(?:kms|key_protect|hpcs)\w*` + index
		module   = `module\.\w+` + index
		madeKey  = module + `\.(?:keys|key_map)\[[^\]]*\]`
		parser   = `module\.\w*(?:kms|_key)\w*parser\w*` + index
	)
	swaps := []struct{ owner, from, to string }{
		{key, "crn", "key_id"},
		{key, "key_id", "crn"},
		{key, "key_id", "id"},
		{dataKey, "crn", "id"},
		{madeKey, "crn", "key_id"},
		{madeKey, "key_id", "crn"},
		{instance, "guid", "id"},
		{instance, "guid", "crn"},
		{module, "kms_guid", "key_protect_id"},
		{module, "key_protect_guid", "key_protect_id"},
		{module, "key_protect_id", "kms_guid"},
		{parser, "service_instance", "resource"},
		{parser, "resource", "service_instance"},
	}
	sites := make([]*regexp.Regexp, len(swaps))
	for i, swap := range swaps {
		sites[i] = regexp.MustCompile(swap.owner + `\.` + swap.from + `\b`)
	}
	// Nothing consumes the outputs of a root.
	rootOutputs := regexp.MustCompile(`^(examples|solutions|tests)/.*outputs\.tf$`)
	var found []fault
	err := fs.WalkDir(os.DirFS(dir), ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".tf") || rootOutputs.MatchString(file) {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, file))
		text := string(content)
		for i, swap := range swaps {
			for _, at := range sites[i].FindAllStringIndex(text, -1) {
				before, after := text[:at[1]-len(swap.from)], text[at[1]:]
				label := fmt.Sprintf("%s/%s:%d: %s to %s", filepath.Base(dir), file, 1+strings.Count(before, "\n"), text[at[0]:at[1]], swap.to)
				found = append(found, fault{file, text, before + swap.to + after, label})
			}
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return found
}

// worstNew is the highest severity of the findings that the clean tree does not have.
func worstNew(clean, planted validate.Report) finding.Severity {
	known := map[string]bool{}
	for _, f := range clean.Findings {
		known[f.Rule+f.String()] = true
	}
	var worst finding.Severity
	for _, f := range planted.Findings {
		if !known[f.Rule+f.String()] {
			worst = max(worst, f.Severity)
		}
	}
	return worst
}

// BenchmarkPlantedFaults plants one fault at a time, and prints what became of it.
func BenchmarkPlantedFaults(b *testing.B) {
	var errors, warnings, missed float64
	dirs, binary := checkouts(b), binaryToTry(b)
	for _, dir := range dirs {
		clean := runOffline(b, binary, dir, ".")
		for _, fault := range faults(b, dir) {
			write(b, dir, fault.file, fault.planted)
			switch worstNew(clean, runOffline(b, binary, dir, ".")) {
			case finding.Error:
				errors++
				fmt.Println("error  ", fault.label)
			case finding.Warning:
				warnings++
				fmt.Println("warning", fault.label)
			default:
				missed++
				fmt.Println("missed ", fault.label)
			}
			write(b, dir, fault.file, fault.clean)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(errors, "errors")
	b.ReportMetric(warnings, "warnings")
	b.ReportMetric(missed, "missed")
}

// BenchmarkResolved counts the arguments in examples, solutions and patterns, and
// with -v lists what is unchecked for any reason but a variable without a value.
func BenchmarkResolved(b *testing.B) {
	dirs := checkouts(b)
	var encrypted []string
	for _, suffix := range []string{"", "_cluster", "_boot_volume"} {
		encrypted = append(encrypted, "TF_VAR_kms_encryption_enabled"+suffix+"=true")
	}
	for _, setting := range []struct {
		name string
		env  []string
	}{{"defaults", nil}, {"encrypted", encrypted}} {
		b.Run(setting.name, func(b *testing.B) {
			var roots, arguments, resolved, noValue, other int
			for _, dir := range dirs {
				for _, path := range []string{"examples", "solutions", "patterns"} {
					if _, err := os.Stat(filepath.Join(dir, path)); err != nil {
						continue
					}
					report := check(b, validate.Options{Dir: dir, Paths: []string{path}, Env: setting.env})
					roots += report.Summary.Roots
					arguments += report.Summary.Arguments
					resolved += report.Summary.Resolved
					for _, u := range report.Unchecked {
						if u.Kind == string(model.NoValue) || u.Kind == string(model.OnlyDefault) {
							noValue++
						} else {
							other++
							b.Logf("%s/%s:%d: %s: %s", filepath.Base(dir), u.File, u.Line, u.Argument, u.Reason)
						}
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(roots), "roots")
			b.ReportMetric(float64(arguments), "arguments")
			b.ReportMetric(float64(resolved), "resolved")
			b.ReportMetric(float64(noValue), "unchecked-no-value")
			b.ReportMetric(float64(other), "unchecked-other")
		})
	}
}
