package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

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

problem: broken/main.tf:3: Unclosed block
problem: timed out

Incomplete: 2 problems, 1 error, 1 notice. 2 of 3 KMS arguments checked in 2 root modules.
1 argument could not be checked:
  1  Give the variables values, with --var-file, --var or --plan.
     - var.key has no value
         db.tf:9: key_protect_key of ibm_database.db
Not verified in IBM Cloud: --offline.
Terragrunt's inputs were not read.
`)
}

func TestClosingLine(t *testing.T) {
	for want, r := range map[string]validate.Report{
		"No findings. No KMS arguments found in 1 root module.": {Summary: validate.Summary{Roots: 1}},
		"2 warnings. 1 of 1 KMS argument checked in 1 root module, 1 of them verified in IBM Cloud.": {
			Summary: validate.Summary{Roots: 1, Arguments: 1, Resolved: 1, Verified: 1, Warnings: 2},
		},
		"No new findings. 3 of 3 KMS arguments checked in 2 root modules. 1 finding ignored by comments. 2 findings accepted by the baseline.": {
			Summary: validate.Summary{Roots: 2, Arguments: 3, Resolved: 3, Ignored: 1, Baselined: 2},
		},
	} {
		wantText(t, render(t, Text, r, Options{Width: 200}), want+"\n")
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
		"just fits":      {x(57) + "key", 58, 61, x(57) + "key", 57, 3},
		"long tail":      {"key" + x(500), 1, 4, "key" + x(54) + "...", 0, 3},
		"long head":      {x(500) + "key", 501, 504, "..." + x(51) + "key", 54, 3},
		"long both ways": {x(5000) + "key" + x(5000), 5001, 5004, "..." + x(51) + "key...", 54, 3},
		"long range":     {"a = " + x(500), 5, 505, "a = " + x(50) + "...", 4, 50},
		"long and wide":  {strings.Repeat("鍵", 100) + "key", 101, 104, "..." + strings.Repeat("鍵", 25) + "key", 53, 3},
	} {
		got, indent, carets := snippet(finding.Finding{Snippet: tt.line, Range: span("a.tf", 1, tt.column, tt.end)}, 60)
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
	wantText(t, render(t, Compact, validate.Report{Unchecked: sample().Unchecked, Summary: sample().Summary}, Options{}), "")
}

func TestTextFitsTheWidth(t *testing.T) {
	long := "module.outer[\"a b\"]." + strings.Repeat("module.inner.", 8) + "ibm_cos_bucket.logs"
	r := sample()
	f := &r.Findings[0]
	f.Address, f.Message = long, long+" gets id:"+strings.Repeat("0123456789:", 15)+strings.Repeat(" 鍵鍵", 40)
	f.Snippet, f.Column, f.EndColumn = strings.Repeat("a + ", 60)+"key", 241, 244
	r.Unchecked[0].Reason = strings.Repeat("var.key has no value ", 9)
	for width := 40; width <= 120; width++ {
		for _, verbose := range []bool{false, true} {
			text := render(t, Text, r, Options{Width: width, Verbose: verbose})
			lines := strings.Split(text, "\n")
			for i, line := range lines {
				if uniseg.StringWidth(line) > width || strings.HasSuffix(line, " ") {
					t.Fatalf("width %d: %q", width, line)
				}
				if at := strings.Index(line, "^"); strings.HasSuffix(line, " ^^^") && lines[i-1][at:] != "key" {
					t.Fatalf("width %d: the carets are astray:\n%s", width, text)
				}
			}
			if joined := strings.Join(strings.Fields(text), ""); verbose && !strings.Contains(joined, strings.ReplaceAll(f.Message, " ", "")) {
				t.Fatalf("width %d: part of the message is lost:\n%s", width, text)
			}
		}
	}
}

func TestTextKeepsACRNWhole(t *testing.T) {
	const crn = "crn:v1:bluemix:public:cloud-object-storage:global:a/0123456789abcdef0123456789abcdef:11111111-2222-4333-8444-555555555555:bucket:ledger"
	r := sample()
	r.Findings[0].Message, r.Findings[0].Effect = "the key of "+crn+", and", `it gets "`+crn+`"`
	if text := render(t, Text, r, Options{Width: 60}); strings.Count(text, crn) != 2 {
		t.Errorf("a CRN is broken:\n%s", text)
	}
}

func TestShortAddress(t *testing.T) {
	for address, want := range map[string]string{
		"module.a.ibm_kms_key.k":                     "module.a.ibm_kms_key.k",
		`module.a["x.y"].module.b.ibm_kms_key.k`:     "...module.b.ibm_kms_key.k",
		"module.a.ibm_iam_authorization_policy.p":    "...ibm_iam_authorization_policy.p",
		"module.a.module.a_very_long_name_of_a_call": "...module.a_very_long_name_of_a_call",
		"ibm_iam_authorization_policy.in_no_module":  "ibm_iam_authorization_policy.in_no_module",
	} {
		if got := shortAddress(address, 30); got != want {
			t.Errorf("%s: got %s, want %s", address, got, want)
		}
	}
}

func TestARepeatedNoticeIsGivenOnce(t *testing.T) {
	var r validate.Report
	for line := 1; line <= 6; line++ {
		address := fmt.Sprintf("ibm_database.db%d", line)
		r.Findings = append(r.Findings, finding.Finding{
			Rule: "a-rule", Severity: finding.Notice, Message: address + " is old", Address: address, Range: span("a.tf", line, 1, 2),
			Fix: &finding.Fix{Description: "add this:\ncode {}"},
		})
	}
	got, _, _ := strings.Cut(render(t, Text, r, Options{}), "\nNo findings")
	wantText(t, got, `
notice (6 times): ibm_database.db1 is old [a-rule]

  --> a.tf:1:1  ibm_database.db1
   = fix: add this (--verbose shows the code)
   = also at a.tf:2, a.tf:3, a.tf:4, and 2 more (--verbose lists them)
`)
	if got := render(t, Text, r, Options{Verbose: true}); strings.Count(got, "code {}") != 6 {
		t.Errorf("verbose:\n%s", got)
	}
	r.Findings[0].Severity, r.Findings[1].Severity, r.Findings[2].Message = finding.Warning, finding.Warning, "other"
	if got := render(t, Text, r, Options{}); strings.Count(got, "[a-rule]") != 4 || !strings.Contains(got, "(3 times)") {
		t.Errorf("warnings, or different notices, were put together:\n%s", got)
	}
}

func TestTotalsAddUp(t *testing.T) {
	r := validate.Report{Summary: validate.Summary{Roots: 3, Arguments: 20, Resolved: 6, Verified: 2}, Unchecked: []finding.Unchecked{
		{Kind: "not-known", Reason: "only apply tells", Arguments: 1},
		{Kind: "no-value", Reason: "var.a has no value", Arguments: 1},
		{Kind: "no-value", Reason: "var.b has no value", Arguments: 3},
		{Kind: "no-value", Reason: "var.b has no value", Arguments: 6},
		{Kind: "placeholder", Reason: "it is a placeholder", Arguments: 2},
		{Kind: "no-value", Reason: "var.c has no value", Arguments: 1},
		{Kind: "not-verified", Reason: "no answer"},
		{Kind: "unread-module", Reason: "it is not installed"},
	}}
	wantText(t, render(t, Text, r, Options{}), `
No findings. 6 of 20 KMS arguments checked in 3 root modules, 2 of them verified in IBM Cloud.
14 arguments could not be checked (--verbose says where):
  13  Give the variables values, with --var-file, --var or --plan.
      - var.b has no value (9)
      - it is a placeholder (2)
      - var.a has no value (1)
      - and 1 other reason
   1  Supply the values, with --plan, --state or --var-file.
      - only apply tells
1 of those checked could not be verified in IBM Cloud (--verbose says where):
  1  Run with credentials and a network that can read them in IBM Cloud.
     - no answer
1 other place could not be checked (--verbose says where):
  1  Install the modules with terraform get, which needs no credentials.
     - it is not installed
`)
}

func TestTheFirstWordsSayThatNothingWasChecked(t *testing.T) {
	for name, r := range map[string]validate.Report{
		"an argument":      {Summary: validate.Summary{Arguments: 1}, Unchecked: sample().Unchecked},
		"an unread module": {Unchecked: []finding.Unchecked{{Address: "module.a"}}},
		"beside a notice":  {Summary: validate.Summary{Arguments: 1, Notices: 1}, Findings: sample().Findings[1:]},
	} {
		text, compact := render(t, Text, r, Options{}), render(t, Compact, r, Options{})
		if !strings.HasPrefix(text, "Nothing could be checked") || strings.Contains(text, "No findings") ||
			!strings.HasPrefix(compact, "kmscheck: Nothing could be checked. ") {
			t.Errorf("%s:\n%s%s", name, text, compact)
		}
	}
}
