package hclscan_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

const switches = `
variable "on" { default = false }
variable "off" { default = true }
variable "tier" { default = "dev" }
variable "key" { default = null }
variable "pools" { default = {} }
variable "copies" { default = 0 }
variable "kms" { default = { enabled = false, name = "a" } }
variable "unset" {}
`

func rootWith(t *testing.T, text string) *hclscan.Root {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(switches+text), 0o600); err != nil {
		t.Fatal(err)
	}
	return hclscan.NewWorkspace(hclscan.Settings{Dir: dir}).Root(dir)
}

func freeAll(hclscan.Alternative) hclscan.Freedom { return hclscan.Freed }

// whereAnyExists holds where the root has a resource.
func whereAnyExists(e *hclscan.Evaluation) hclscan.Condition {
	exists := hclscan.Never()
	for r := range e.Resources(func(string, bool) bool { return true }) {
		exists = exists.Or(r.Exists())
	}
	return exists
}

func TestSolveChangesOnlyWhatItMust(t *testing.T) {
	for condition, want := range map[string]string{
		`var.on && var.off`:             "on",
		`var.on || var.off`:             "",
		`!var.off`:                      "off",
		`var.tier == "prod" && !var.on`: "tier",
		`var.key != null`:               "key",
		`length(var.pools) > 0`:         "pools",
		`var.copies != 0`:               "copies",
		`var.kms.enabled && var.on`:     "kms.enabled on",
		`var.unset && var.on`:           "on",
	} {
		root := rootWith(t, "resource \"a\" \"b\" {\n  count = "+condition+" ? 1 : 0\n}\n")
		var setting hclscan.Setting
		root.Evaluate(t.Context(), hclscan.Options{Free: freeAll}, func(e *hclscan.Evaluation) {
			exists := whereAnyExists(e)
			setting, _ = e.Solver(10_000).Solve(exists, nil)
		})
		if got := strings.Join(setting.Paths(), " "); setting == nil || got != want {
			t.Errorf("%s: the setting changes %q, want %q", condition, got, want)
		}
		root.Evaluate(t.Context(), hclscan.Options{Setting: setting}, func(e *hclscan.Evaluation) {
			if exists := whereAnyExists(e); !exists.Possible() || exists.Certain() == strings.Contains(condition, "unset") {
				t.Errorf("%s does not hold under %#v", condition, setting)
			}
		})
	}
}

func TestRefusalsCarryOverToTheSolver(t *testing.T) {
	root := rootWith(t, `
locals { check = var.on && var.key == null ? tobool("Give a key.") : true }
resource "a" "b" { count = var.on ? 1 : 0 }`)
	refusalsUnder := func(setting hclscan.Setting) (refusals []hclscan.Refusal) {
		root.Evaluate(t.Context(), hclscan.Options{Setting: setting}, func(e *hclscan.Evaluation) { refusals = e.Refusals() })
		return refusals
	}
	root.Evaluate(t.Context(), hclscan.Options{Free: freeAll}, func(e *hclscan.Evaluation) {
		exists, solver := whereAnyExists(e), e.Solver(10_000)
		first, _ := solver.Solve(exists, nil)
		refusals := refusalsUnder(first)
		if len(refusals) != 1 || !refusals[0].When.Certain() || refusals[0].Accidental {
			t.Fatalf("under %#v, got the refusals %+v", first, refusals)
		}
		second, ok := solver.Solve(exists.And(solver.Passes(refusals[0].Guard)), first)
		if !ok || len(second) != 2 || refusalsUnder(second) != nil {
			t.Errorf("%#v should add a key, and pass", second)
		}
	})
}
