// Package comparison checks the catalog's descriptions against the modules that
// they describe. docs/accuracy.md has the command and the figures.
package comparison

import (
	"flag"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

var (
	clones = flag.String("clones", "", "a folder of clones named terraform-ibm-NAME, with their tags")
	stride = flag.Int("stride", 25, "compare every Nth release, besides those at which the catalog has a change")
)

const leastAgreement = 0.98

// tally counts calls, and those whose findings were the same both ways.
type tally struct {
	releases, calls, withFindings int
	same, sameBesidesNotices      int
}

func TestDescriptionsAgreeWithSources(t *testing.T) {
	var total tally
	eachClone(t, func(t *testing.T, r *catalog.Repository, c clone) {
		for _, tag := range sample(c.releases(t), r) {
			total.releases++
			compareRelease(t, r, tag, c.export(t, tag), &total)
		}
	})
	if total.calls == 0 {
		t.Fatalf("%s holds no clone of a described module", *clones)
	}
	t.Logf("%d calls of %d releases, %d of them with findings: %d agree, and %d if notices are left out",
		total.calls, total.releases, total.withFindings, total.same, total.sameBesidesNotices)
	if share := float64(total.same) / float64(total.calls); share < leastAgreement {
		t.Errorf("%.1f%% agree, want at least %.0f%%", 100*share, 100*leastAgreement)
	}
}

func TestNoReleaseIsNewerThanTheCatalog(t *testing.T) {
	eachClone(t, func(t *testing.T, r *catalog.Repository, c clone) {
		tags := c.releases(t)
		if newer := tags[slices.Index(tags, "v"+r.Newest)+1:]; len(newer) > 0 && isBefore("v"+r.Newest, newer[len(newer)-1]) {
			t.Errorf("read what changed in %s, then raise newest in internal/catalog/modules/%s.hcl", strings.Join(newer, ", "), r.Name)
		}
	})
}

// sample keeps the first and last releases, those on either side of each change, and every Nth.
func sample(tags []string, r *catalog.Repository) []string {
	changes := slices.Collect(maps.Values(r.Changes))
	isChange := func(i int) bool { return slices.Contains(changes, strings.TrimPrefix(tags[i], "v")) }
	var kept []string
	for i, tag := range tags {
		if i%*stride == 0 || i == len(tags)-1 || isChange(i) || isChange(i+1) {
			kept = append(kept, tag)
		}
	}
	return kept
}

// compareRelease checks each call twice: with the source installed, and without.
// The roots share one run, which parses the source once.
func compareRelease(t *testing.T, r *catalog.Repository, tag, sourceDir string, total *tally) {
	files := map[string]string{}
	var names []string
	for _, m := range r.Modules {
		for _, folder := range m.Folders {
			moduleDir := filepath.Join(sourceDir, folder)
			declared := declaredIn(t, moduleDir)
			if len(declared.inputs) == 0 {
				continue
			}
			source := strings.TrimSuffix("terraform-ibm-modules/"+r.Name+"/ibm//"+folder, "//.")
			call := callFor(t, r, m, source, tag, declared)
			for _, s := range scenarios(t) {
				if !s.bearsOn(call) {
					continue
				}
				name := strings.ReplaceAll(r.Address(folder), "/", "_") + "+" + s.name
				names = append(names, name)
				files["described/"+name+"/main.tf"] = s.root(t, call)
				files["installed/"+name+"/main.tf"] = files["described/"+name+"/main.tf"]
				files["installed/"+name+"/.terraform/modules/modules.json"] = fmt.Sprintf(`{"Modules": [{"Key": "it", "Dir": %[1]q}, {"Key": "twin", "Dir": %[1]q}]}`, moduleDir)
			}
		}
	}
	if len(names) == 0 {
		return
	}
	found := check(t, files)
	for _, name := range names {
		described, installed := found["described/"+name], found["installed/"+name]
		total.calls++
		if len(described)+len(installed) > 0 {
			total.withFindings++
		}
		if slices.Equal(kinds(described, finding.Warning), kinds(installed, finding.Warning)) {
			total.sameBesidesNotices++
		}
		if a, b := kinds(described, finding.Notice), kinds(installed, finding.Notice); slices.Equal(a, b) {
			total.same++
		} else {
			t.Logf("%s %s: described %q, installed %q", tag, name, a, b)
		}
	}
}

// check returns the findings by root.
func check(t *testing.T, files map[string]string) map[string][]finding.Finding {
	opts := validate.Options{Dir: t.TempDir(), Shallow: true, Cloud: validate.Offline}
	for name, text := range files {
		write(t, filepath.Join(opts.Dir, name), []byte(text))
		if root, isRoot := strings.CutSuffix(name, "/main.tf"); isRoot {
			opts.Paths = append(opts.Paths, root)
		}
	}
	report, err := validate.Run(t.Context(), opts)
	if err != nil || len(report.Problems) > 0 {
		t.Fatal(err, report.Problems)
	}
	found := map[string][]finding.Finding{}
	for _, f := range report.Findings {
		found[path.Dir(f.File)] = append(found[path.Dir(f.File)], f)
	}
	return found
}

// kinds lists the rules that fired, each with its severity.
func kinds(findings []finding.Finding, least finding.Severity) []string {
	var all []string
	for _, f := range findings {
		if f.Severity >= least {
			all = append(all, f.Rule+" "+f.Severity.String())
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
