package report

import (
	"fmt"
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

b
└── unknown instance
    └── unknown key
        └── db
            key

problem: broken/main.tf:3: Unclosed block
problem: timed out

Incomplete: 2 problems. 4 uses of 3 keys in 2 roots.
1 unchecked (kmscheck --verbose says why).
Not verified in IBM Cloud: --offline.
Terragrunt's inputs were not read.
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

// audited has a row of each kind.
func audited() validate.Report {
	key := validate.Key{
		Root: "a", Environment: "prod", Instance: "kms", Key: "k1", Name: "ledger", Usage: validate.Used, Standard: validate.No,
		Rotation: validate.Safeguard{Enabled: validate.Yes, Months: 3}, DualAuthorization: validate.Safeguard{Enabled: validate.No},
		PreventDestroy: validate.Yes, ForceDelete: validate.No,
	}
	spare := key
	spare.Key, spare.Name, spare.Usage, spare.Rotation = "k2", "=1+1", validate.Unused, validate.Safeguard{Enabled: validate.Unknown}
	return validate.Report{
		Inventory: []validate.Protection{{Root: "a", Environment: "prod", Instance: "kms", Key: "k1", Consumer: "db", Argument: "key", Status: validate.StatusProtected, File: "a.tf", Line: 4}},
		Keys:      []validate.Key{key, spare},
		Unprotected: []validate.Unprotected{{
			Root: "a", Environment: "prod", Status: validate.StatusUnprotected, Consumer: "bucket", Argument: "crn",
			Cause: validate.FaultyKey, Rule: "wrong-key-crn", GivenKey: "k1", Detail: "wrong, twice",
		}},
	}
}

func TestInventoryJSONKeepsWhatIsUnprotectedOutOfProtections(t *testing.T) {
	got := decode[struct {
		Protections, Unprotected, Keys []struct{ Consumer, Key string }
	}](t, render(t, InventoryJSON, audited(), Options{}))
	wantText(t, fmt.Sprint(got), "{[{db k1}] [{bucket }] [{ k1} { k2}]}")
}

func TestInventoryMermaidDrawsNoArrowFromAKeyThatFails(t *testing.T) {
	wantText(t, render(t, InventoryMermaid, audited(), Options{}), `
flowchart LR
  subgraph n1["root a (environment prod)"]
    n2[("kms")]
    n2 --> n3(["k1 (named ledger), rotation every 3 months, dual authorization no"])
    n4["db"]
    n3 -->|"key"| n4
    n2 --> n5(["k2 (named #61;1#43;1), unused, rotation unknown, dual authorization no"])
    n6{{"not protected"}}
    n7["bucket"]
    n6 --x|"wrong, twice"| n7
  end
`)
}

func TestInventoryMermaidStaysWithinItsLimits(t *testing.T) {
	edge := regexp.MustCompile(`(?m)^ +(n\d+) (?:-->|-\.->|--x)(?:\|"[^"]*"\|)? (n\d+)`)
	for name, c := range map[string]struct {
		uses, keys, roots, parts int
		padding                  string
	}{
		"at the limit of edges": {uses: 499, keys: 1, roots: 1, parts: 1},
		"one edge more":         {uses: 500, keys: 1, roots: 1, parts: 2},
		"many keys and roots":   {uses: 1200, keys: 70, roots: 9, parts: 4},
		"long labels":           {uses: 5, keys: 5, roots: 5, parts: 3, padding: strings.Repeat("\U0001F511", 20_000)},
	} {
		t.Run(name, func(t *testing.T) {
			var r validate.Report
			for i := range c.uses {
				r.Inventory = append(r.Inventory, validate.Protection{
					Root: fmt.Sprint(i%c.roots, c.padding), Instance: "kms" + c.padding, Key: fmt.Sprint("k", i%c.keys, c.padding),
					Consumer: fmt.Sprint("use", i, c.padding), Argument: "key" + c.padding,
				})
			}
			text := render(t, InventoryMermaid, r, Options{})
			parts := strings.Split(text, "\n\n")
			if drawn := strings.Count(text, `["use`); len(parts) != c.parts || drawn != c.uses {
				t.Errorf("%d parts with %d uses", len(parts), drawn)
			}
			for _, part := range parts {
				edges := edge.FindAllStringSubmatch(part, -1)
				isWhole := strings.HasPrefix(part, "flowchart LR\n") && strings.Count(part, "  subgraph ") == strings.Count(part, "\n  end")
				if len(edges) > 500 || len(part) >= 50_000 || !isWhole {
					t.Errorf("a part has %d edges and %d bytes; whole: %t", len(edges), len(part), isWhole)
				}
				for _, ends := range edges {
					for _, id := range ends[1:] {
						if !strings.Contains(part, " "+id+"[") && !strings.Contains(part, " "+id+"(") {
							t.Fatalf("%s has no label in its part", id)
						}
					}
				}
			}
		})
	}
}

func TestInventoryCSV(t *testing.T) {
	wantText(t, render(t, InventoryCSV, audited(), Options{}), `
root,environment,status,consumer,argument,consumer_region,key,key_name,instance,service,instance_region,standard_key,rotation,rotation_months,rotation_detail,dual_authorization,prevent_destroy,force_delete,policies,not_covered,cause,rule,given_key,detail,state,difference,file,line
a,prod,protected,db,key,,k1,ledger,kms,,,no,yes,3,,no,yes,no,,,,,,,,,a.tf,4
a,prod,unused,,,,k2,'=1+1,kms,,,no,unknown,,,no,yes,no,,,,,,,,,,
a,prod,unprotected,bucket,crn,,,,,,,,,,,,,,,,faulty-key,wrong-key-crn,k1,"wrong, twice",,,,
`)
}

func TestCellsStayText(t *testing.T) {
	for _, text := range []string{
		"=cmd|' /C calc'!A0", "+1", "-2+3", "@SUM(A1)", "  =1", "\u00a0=1", `"=1`, "＝1", "007", "1e5", "1.10", "2024-01-31", "3/4", "12:30", "50%", "$5",
		"(5)", "TRUE", "false", "mar-1", "SEPT2", "1-dec", "#N/A", "'quoted",
	} {
		if got := textCell(text); got != "'"+text {
			t.Errorf("textCell(%q) = %q", text, got)
		}
	}
	for text, want := range map[string]string{
		".": ".", "": "", "../a": "../a", "2024-key": "2024-key", "market": "market", "may": "may", "eu-de": "eu-de", `bucket["=x"]`: `bucket["=x"]`,
		"\t=1": `\t=1`, "a\r\n=1": `a\r\n=1`, "a;=1; @b; c": "a;'=1;' @b; c",
	} {
		if got := textCell(text); got != want {
			t.Errorf("textCell(%q) = %q, want %q", text, got, want)
		}
	}
}
