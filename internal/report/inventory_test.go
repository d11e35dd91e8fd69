package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

func TestInventoryTree(t *testing.T) {
	wantText(t, render(t, InventoryTree, sample(), Options{}), `
a
└── kms (kms, eu-de)
    ├── k1
    │   ├── bucket["x"] (eu)
    │   │   kms_key_crn
    │   │   no authorization found
    │   └── cluster
    │       crk_id at a/main.tf:4
    │       through p
    │       through q
    └── k2
        └── cluster
            crk (conditional)
            no authorization found

b
└── unknown instance
    └── unknown key
        └── db
            key
            no authorization found

problem: broken/main.tf:3: Unclosed block
problem: timed out

Incomplete: 2 problems. 4 uses of 3 keys in 2 roots. 1 unchecked (kmscheck --verbose says why).
`)
}

func TestInventoryMermaid(t *testing.T) {
	r := sample()
	r.Inventory, r.Problems = r.Inventory[1:], r.Problems[1:]
	wantText(t, render(t, InventoryMermaid, r, Options{}), `
flowchart LR
  subgraph n1["root a"]
    n2[("kms (kms, eu-de)")]
    n2 --> n3(["k1"])
    n4["bucket#91;#34;x#34;#93; (eu)"]
    n3 -->|"kms_key_crn"| n4
    n5["cluster"]
    n3 -->|"crk_id through p, q"| n5
    n2 --> n6(["k2"])
    n6 -.->|"crk (conditional)"| n5
  end
  n7{{"could not check#58; timed out"}}
`)
	wantText(t, render(t, InventoryMermaid, validate.Report{}, Options{}), "flowchart LR\n  n1[\"no key is used\"]\n")
}

func TestInventoryMermaidKeepsNamesInTheirLabels(t *testing.T) {
	labels := regexp.MustCompile("\"[^\"<>`%\n]+\"")
	shape := func(name string) string {
		return labels.ReplaceAllString(render(t, InventoryMermaid, everywhere(name), Options{}), "")
	}
	wantText(t, shape(hostile), shape("plain"))
}

func TestInventoryJSON(t *testing.T) {
	for _, r := range []validate.Report{sample(), {}} {
		text := render(t, InventoryJSON, r, Options{})
		got := decode[struct {
			Version     int
			Protections []validate.Protection
		}](t, text)
		if got.Version != 1 || len(got.Protections) != len(r.Inventory) || strings.Contains(text, "null") {
			t.Errorf("got:\n%s", text)
		}
	}
}
