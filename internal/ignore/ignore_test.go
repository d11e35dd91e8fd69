package ignore

import (
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

func ruleNames() []string {
	return []string{"wrong-key-id", "region-mismatch", "deprecated-kms", UnusedRule}
}

func allRan(string, finding.Range) bool { return true }

// faultsIn puts a finding on each line that has IGNORED or KEPT, and returns
// the lines of the latter.
func faultsIn(src string) (findings []finding.Finding, keptLines []int) {
	for i, line := range strings.Split(src, "\n") {
		if strings.Contains(line, "IGNORED") || strings.Contains(line, "KEPT") {
			findings = append(findings, finding.Finding{Rule: "wrong-key-id", Range: finding.Range{File: "main.tf", Line: i + 1}})
		}
		if strings.Contains(line, "KEPT") {
			keptLines = append(keptLines, i+1)
		}
	}
	return findings, keptLines
}

// In these sources @ stands for a directive.
func ignoreScopes() map[string]string {
	scopes := map[string]string{
		"on the line":           "a = KEPT\nb = IGNORED # @\nc = KEPT\n",
		"above":                 "# @ # a reason, with a comma\na = IGNORED\nb = KEPT\n",
		"slashes":               "// @ // reason\na = IGNORED\n",
		"dashes":                "# @ -- reason\na = IGNORED\n",
		"block comment":         "/* @ */\na = IGNORED\nb = /* @ */ IGNORED\n/* @ */ c = IGNORED\nd = KEPT\n",
		"long block comment":    "/*\n * Why.\n\n * @\n */\na = IGNORED\n",
		"among comments":        "# Why.\n# @\n# tflint-ignore: x\na = IGNORED\n",
		"above a block":         "# @\nr \"a\" {\n  b {\n    c = IGNORED\n  }\n\n  d = IGNORED\n}\ne = KEPT\n",
		"above an inner block":  "r {\n  # @\n  b {\n    c = IGNORED\n  }\n  d = KEPT\n}\n",
		"on a block's header":   "r { # @\n  a = IGNORED\n}\nb = KEPT\n",
		"above a long argument": "# @\na = merge(x, {\n  b = IGNORED\n})\nc = KEPT\n",
		"inside an object":      "a = {\n  # @\n  b = [\n    IGNORED,\n  ]\n  c = KEPT\n}\n",
		"one of two elements":   "a = [\n  # @\n  {\n    b = IGNORED\n  }, {\n    b = KEPT\n  },\n]\n",
		"above a heredoc":       "# @\na = <<-T\n  IGNORED\nT\nb = KEPT\n",
		"twice":                 "# @\nr {\n  a = IGNORED # @\n}\n",
		"last line":             "a = IGNORED #@",
		"in a string":           "a = \"# @\"\nb = KEPT\n",
		"in a heredoc":          "a = <<T\n# @\nKEPT\nT\nb = KEPT\n",
		"in prose":              "# Never write @\na = KEPT\n",
		"commented-out code":    "# a = 1 # @\na = KEPT\n",
	}
	for name, src := range scopes {
		scopes[name] = strings.ReplaceAll(src, "@", "kmscheck-ignore: wrong-key-id")
	}
	return scopes
}

func TestIgnoreScopes(t *testing.T) {
	for name, src := range ignoreScopes() {
		for _, src := range []string{src, "\uFEFF" + strings.ReplaceAll(src, "\n", "\r\n")} {
			findings, want := faultsIn(src)
			kept, ignored := apply(findings, []Comments{Parse("main.tf", []byte(src))}, ruleNames(), allRan)
			var got []int
			for _, f := range kept {
				got = append(got, f.Line)
			}
			if !slices.Equal(got, want) || ignored != len(findings)-len(want) {
				t.Errorf("%s: kept lines %v and ignored %d, want lines %v, in %q", name, got, ignored, want, src)
			}
		}
	}
}

func TestIgnoreMatchesRuleAndFile(t *testing.T) {
	ignores := Parse("main.tf", []byte("a = 1 # kmscheck-ignore:wrong-key-id ,region-mismatch,\n"))
	at := func(file, rule string) finding.Finding {
		return finding.Finding{Rule: rule, Range: finding.Range{File: file, Line: 1}}
	}
	kept, ignored := apply([]finding.Finding{
		at("main.tf", "wrong-key-id"), at("main.tf", "region-mismatch"), at("main.tf", "deprecated-kms"), at("other.tf", "wrong-key-id"),
	}, []Comments{ignores, {}}, ruleNames(), allRan)
	if ignored != 2 || len(kept) != 2 || kept[0].Rule != "deprecated-kms" || kept[1].File != "other.tf" {
		t.Errorf("ignored %d, kept %+v", ignored, kept)
	}
}

func TestIgnoreNotices(t *testing.T) {
	for _, tt := range []struct{ src, at, says string }{
		{"a = 1 # kmscheck-ignore: wrong-key-id\n", "wrong-key-id", "no wrong-key-id finding here"},
		{"\uFEFF# kmscheck-ignore\na = 1\n", marker, "names no rule"},
		{"a = 1 # kmscheck-ignore: # reason\n", marker, "names no rule"},
		{"a = \"é\" # kmscheck-ignore: wrong-keyid\n", "wrong-keyid", `did you mean "wrong-key-id"?`},
		{"a = 1 # kmscheck-ignore: wrong-key-id as agreed\n", "wrong-key-id as agreed", "start the reason with #"},
		{"# kmscheck-ignore: wrong-key-id\n\na = 1\n", "wrong-key-id", "no code follows"},
		{"a = 1\n/*\n  kmscheck-ignore: wrong-key-id */", "wrong-key-id", "no code follows"},
		{"a = 1 # kmscheck-ignore: region-mismatch\n", "", ""},
		{"a = 1 # kmscheck-ignore: wrong-key-id, unused-ignore\n", "", ""},
	} {
		ignores := Parse("main.tf", []byte(tt.src))
		got, _ := apply(nil, []Comments{ignores, ignores}, ruleNames(), func(rule string, _ finding.Range) bool { return rule != "region-mismatch" })
		if tt.says == "" && len(got) == 0 {
			continue
		}
		if len(got) != 1 || tt.says == "" {
			t.Errorf("%q: got %+v", tt.src, got)
			continue
		}
		n := got[0]
		if n.Rule != UnusedRule || n.Severity != finding.Notice || !strings.Contains(n.Message+n.Fix.Description, tt.says) {
			t.Errorf("%q: got %+v, want a notice that says %q", tt.src, n, tt.says)
		}
		byOffset, byColumn := tt.src[n.StartByte:n.EndByte], string([]rune(n.Snippet)[n.Column-1:n.EndColumn-1])
		if byOffset != tt.at || byColumn != tt.at {
			t.Errorf("%q: points at %q and %q, want %q", tt.src, byOffset, byColumn, tt.at)
		}
	}
}

func TestIgnoreNoticeHidesTheValueBesideIt(t *testing.T) {
	ignores := Parse("terraform.tfvars", []byte(`api_key = "s3cr3t" # kmscheck-ignore`))
	if got, _ := apply(nil, []Comments{ignores}, nil, allRan); len(got) != 1 || strings.Contains(got[0].Snippet, "s3cr3t") {
		t.Errorf("got %+v", got)
	}
}

func TestParseIsFreeWithoutTheMarker(t *testing.T) {
	src := []byte("a = 1 # a comment\n")
	if allocs := testing.AllocsPerRun(10, func() { Parse("main.tf", src) }); allocs > 1 {
		t.Errorf("%v allocations", allocs)
	}
}

func FuzzIgnores(f *testing.F) {
	for _, src := range ignoreScopes() {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		findings, _ := faultsIn(src)
		kept, ignored := apply(findings, []Comments{Parse("main.tf", []byte(src))}, ruleNames(), allRan)
		for _, n := range kept {
			if n.Rule != UnusedRule {
				ignored++
			} else if n.Line < 1 || n.Column < 1 || n.StartByte >= n.EndByte || n.EndByte > len(src) {
				t.Fatalf("notice outside the file: %+v", n.Range)
			}
		}
		if ignored != len(findings) {
			t.Fatalf("%d of %d findings are accounted for", ignored, len(findings))
		}
	})
}

func apply(findings []finding.Finding, files []Comments, ruleNames []string, ran Ran) (kept []finding.Finding, ignored int) {
	set := NewSet(files...)
	kept = slices.DeleteFunc(slices.Clone(findings), set.Covers)
	return append(kept, set.Notices(ruleNames, ran)...), len(findings) - len(kept)
}

func TestOnlyAVariableFileCoversThroughTheTrail(t *testing.T) {
	for file, want := range map[string]bool{"prod.tfvars": true, "locals.tf": false} {
		set := NewSet(Parse(file, []byte("a = 1 # kmscheck-ignore: wrong-key-id\n")))
		f := finding.Finding{Rule: "wrong-key-id", Range: finding.Range{File: "main.tf", Line: 9}, Trail: []finding.Step{{Range: finding.Range{File: file, Line: 1}}}}
		if got := set.Covers(f); got != want || (len(set.Notices(ruleNames(), allRan)) == 0) != want {
			t.Errorf("%s: covered is %t", file, got)
		}
	}
}
