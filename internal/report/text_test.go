package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

func TestText(t *testing.T) {
	wantText(t, render(t, Text, sample(), Options{Verbose: true}), `
error: crk_id needs a key ID, but gets the key's CRN [wrong-key-id]

  --> main.tf:31:12  ibm_container_vpc_cluster.this
   |
31 |   crk_id = ibm_kp_key.root.id
   |            ^^^^^^^^^^^^^^^^^^
   = reaches kms_config.crk_id (../modules/a b/main.tf:7)
   = apply fails with E94ef
   = fix: ibm_kp_key.root.key_id

notice: no policy lets <it> read & use the key [missing-authorization]

   --> cos.tf:104:7
    |
104 | key = try(
    |       ^^^^
    = environment: prod
    = fix: add
           policy {

           }

unchecked: db.tf:9: key_protect_key of ibm_database.db: var.key has no value

problem: broken/main.tf:3: Unclosed block
problem: timed out

Incomplete: 2 problems, 1 error, 1 notice. 2 of 3 KMS arguments resolved in 2 roots. 1 unchecked. Not verified in IBM Cloud: --offline.
Terragrunt's inputs were not read.
`)
}

func TestClosingLine(t *testing.T) {
	for want, r := range map[string]validate.Report{
		"No findings. No KMS arguments in 1 root.": {Summary: validate.Summary{Roots: 1}},
		"2 warnings. 1 of 1 KMS argument resolved in 1 root, 1 verified in IBM Cloud.": {
			Summary: validate.Summary{Roots: 1, Arguments: 1, Resolved: 1, Verified: 1, Warnings: 2},
		},
		"No findings. 0 of 1 KMS argument resolved in 1 root. 1 unchecked (--verbose says why).": {
			Summary: validate.Summary{Roots: 1, Arguments: 1}, Unchecked: sample().Unchecked,
		},
		"No new findings. 3 of 3 KMS arguments resolved in 2 roots. 1 finding ignored by comments. 2 findings accepted by the baseline.": {
			Summary: validate.Summary{Roots: 2, Arguments: 3, Resolved: 3, Ignored: 1, Baselined: 2},
		},
	} {
		wantText(t, render(t, Text, r, Options{}), want+"\n")
	}
}

func TestColorAddsOnlyColor(t *testing.T) {
	sgr := regexp.MustCompile("\x1b\\[[0-9;]+m")
	for _, format := range []Format{{"text", Text}, {"compact", Compact}, {"tree", InventoryTree}} {
		colored := render(t, format.Write, sample(), Options{Color: true})
		if !sgr.MatchString(colored) {
			t.Errorf("%s has no colour", format.Name)
		}
		wantText(t, sgr.ReplaceAllString(colored, ""), render(t, format.Write, sample(), Options{}))
	}
}

func TestSnippet(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	for name, tt := range map[string]struct {
		line           string
		column, end    int
		want           string
		indent, carets int
	}{
		"tabs":           {"\ta\t= key", 6, 9, "    a   = key", 10, 3},
		"wide":           {"鍵鍵 = 鍵a", 6, 8, "鍵鍵 = 鍵a", 7, 3},
		"combining":      {"e\u0301 = key", 5, 8, "e\u0301 = key", 4, 3},
		"emoji":          {"👩\u200d💻 key", 3, 6, "👩\u200d💻 key", 3, 3},
		"escapes":        {"\x1b##[ k\u202e", 6, 8, `\x1b##\[ k\u202e`, 9, 7},
		"BOM and CR":     {"\uFEFFa = b\r", 5, 6, "a = b", 4, 1},
		"empty range":    {"a = b", 3, 3, "a = b", 2, 1},
		"past the end":   {"a = b", 50, 60, "a = b", 5, 1},
		"no position":    {"a = b", 0, 0, "a = b", 0, 1},
		"long tail":      {"key" + x(500), 1, 4, "key" + x(117) + "...", 0, 3},
		"long head":      {x(500) + "key", 501, 504, "..." + x(117) + "key", 120, 3},
		"long both ways": {x(5000) + "key" + x(5000), 5001, 5004, "..." + x(40) + "key" + x(77) + "...", 43, 3},
		"long range":     {"a = " + x(500), 5, 505, "a = " + x(116) + "...", 4, 116},
	} {
		got, indent, carets := snippet(finding.Finding{Snippet: tt.line, Range: span("a.tf", 1, tt.column, tt.end)})
		if got != tt.want || indent != tt.indent || carets != tt.carets {
			t.Errorf("%s: got %q, %d, %d; want %q, %d, %d", name, got, indent, carets, tt.want, tt.indent, tt.carets)
		}
	}
}

func TestCompact(t *testing.T) {
	wantText(t, render(t, Compact, sample(), Options{Verbose: true}), `
main.tf:31:12: error: crk_id needs a key ID, but gets the key's CRN [wrong-key-id]
cos.tf:104:7: notice: no policy lets <it> read & use the key [missing-authorization]
db.tf:9:1: unchecked: key_protect_key of ibm_database.db: var.key has no value
broken/main.tf:3:1: error: Unclosed block [problem]
kmscheck: error: timed out [problem]
`)
	wantText(t, render(t, Compact, validate.Report{Unchecked: sample().Unchecked}, Options{}), "")
}
