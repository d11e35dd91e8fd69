package acceptance

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/validate"
	"github.com/kmscheck/kmscheck/rules"
)

// inventoryFile is the last file of a case, if it has one: what "kmscheck inventory" must print.
const inventoryFile = "inventory.txt"

func TestInventoryOfCases(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		want, ok := c.files[inventoryFile]
		if !ok {
			return
		}
		w, args := c.prepare(t, asWritten)
		got := w.run(append([]string{"inventory"}, args...)...)
		if *update {
			rewriteInventory(t, "../testdata/cases/"+c.name+".txtar", got.stdout)
		} else if got.stdout != want || got.exit != 0 {
			t.Errorf("exit %d; if this is right, run go test ./acceptance -run InventoryOfCases -update:\n%s%s", got.exit, got.stdout, got.stderr)
		}
	})
}

func rewriteInventory(t *testing.T, path, inventory string) {
	t.Helper()
	const marker = "-- " + inventoryFile + " --\n"
	text, err := os.ReadFile(path)
	if err == nil {
		before, _, _ := strings.Cut(string(text), marker)
		err = os.WriteFile(path, []byte(before+marker+inventory), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// In every case, the formats agree, and the survey of a root leaves its findings as they were.
func TestInventoryAgreesWithTheCheck(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		w, args := c.prepare(t, asWritten)
		if w.run(slices.Concat([]string{"inventory", "--format", "json=" + w.path("out.json"), "--format", "csv=" + w.path("out.csv")}, args)...).exit != 0 {
			t.Skip("the case has a problem, or a flag that only a check takes")
		}
		var inventory struct {
			Protections   []validate.Protection
			Unprotected   []validate.Unprotected
			Keys          []validate.Key
			UnreadModules []validate.UnreadModule `json:"unread_modules"`
		}
		if err := json.Unmarshal([]byte(w.read("out.json")), &inventory); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(w.read("out.csv"))).ReadAll()
		idle := slices.DeleteFunc(inventory.Keys, func(key validate.Key) bool { return key.Usage == validate.Used })
		if want := 1 + len(inventory.Protections) + len(inventory.Unprotected) + len(idle) + len(inventory.UnreadModules); err != nil || len(rows) != want {
			t.Errorf("%d rows of CSV (%v), want %d", len(rows), err, want)
		}
		for _, text := range c.directives["hides"] {
			if strings.Contains(w.read("out.json")+w.read("out.csv"), text) {
				t.Errorf("the inventory holds %q", text)
			}
		}
		for _, use := range inventory.Protections {
			if use.Status == validate.StatusUnprotected || (use.Status == validate.StatusProtected && strings.Contains(use.Key, "key that is not known")) {
				t.Errorf("%+v passes for protection", use)
			}
		}

		var usual []string
		for _, rule := range rules.All() {
			if !rule.Surveys {
				usual = append(usual, rule.Name)
			}
		}
		plain := w.check(append(args, "--only", strings.Join(usual, ","))...)
		surveyed := w.check(append(args, "--only", strings.Join(append(usual, "key-required"), ","))...)
		isNew := func(found string) bool { return strings.Contains(found, " key-required ") }
		if a, b := slices.DeleteFunc(plain.found(), isNew), slices.DeleteFunc(surveyed.found(), isNew); !slices.Equal(a, b) {
			t.Errorf("with key-required, the other findings are %v, not %v", b, a)
		}
	})
}
