package acceptance

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

func TestABareRunFindsTheFaultsOfTheExampleRepository(t *testing.T) {
	t.Parallel()
	w := &workspace{t: t, dir: "../examples/monorepo"}
	var planted, found []string
	files, _ := filepath.Glob(w.path("*/main.tf"))
	for _, file := range files {
		name := filepath.Base(filepath.Dir(file)) + "/main.tf"
		for i, line := range strings.Split(w.read(name), "\n") {
			if _, fault, ok := strings.Cut(line, "# Fault: "); ok {
				planted = append(planted, fmt.Sprintf("%s:%d %s", name, i+1, fault))
			}
		}
	}
	o := w.check()
	for _, f := range o.Findings {
		if f.Severity >= finding.Warning {
			found = append(found, fmt.Sprintf("%s:%d %s in %s", f.File, f.Line, f.Rule, f.Environment))
		}
	}
	if len(planted) != 7 || !slices.Equal(found, planted) || o.exit != 1 || len(o.Unchecked) > 0 {
		t.Errorf("exit %d with %d unchecked, and found:\n%s\nwant:\n%s", o.exit, len(o.Unchecked), strings.Join(found, "\n"), strings.Join(planted, "\n"))
	}
}
