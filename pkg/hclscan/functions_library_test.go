package hclscan

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// libraryRows are calls with known arguments, whose results the integration
// tests also get from OpenTofu.
func libraryRows() []row {
	return []row{
		{`base64decode("YQ==")`, `"a"`}, {`base64decode("/w==")`, `error`}, {`base64encode("é")`, `"w6k="`},
		{`base64gunzip(base64gzip("a"))`, `"a"`}, {`base64gunzip("YQ==")`, `error`}, {`substr(base64gzip("a"), 0, 4)`, `"H4sI"`},
		{`substr(base64sha256("a"), 0, 6)`, `"ypeBEs"`}, {`substr(base64sha512("a"), 0, 6)`, `"H0D8kt"`},
		{`substr(md5("a"), 0, 6)`, `"0cc175"`}, {`substr(sha1("a"), 0, 6)`, `"86f7e4"`},
		{`substr(sha256("a"), 0, 6)`, `"ca9781"`}, {`substr(sha512("a"), 0, 6)`, `"1f40fc"`},
		{`filemd5("note.txt") == md5("a note\n")`, `true`}, {`filesha1("note.txt") == sha1("a note\n")`, `true`},
		{`filesha256("note.txt") == sha256("a note\n")`, `true`}, {`filesha512("note.txt") == sha512("a note\n")`, `true`},
		{`filebase64sha256("note.txt") == base64sha256("a note\n")`, `true`}, {`filebase64sha512("note.txt") == base64sha512("a note\n")`, `true`},
		{`filebase64("note.txt")`, `"YSBub3RlCg=="`}, {`fileexists("note.txt")`, `true`}, {`fileexists("a/missing.txt")`, `false`}, {`fileexists(".")`, `error`},
		{`fileset(".", "**/*.{txt,md}")`, `["note.txt"]`}, {`fileset("missing", "*")`, `[]`}, {`fileset("a", "../n*")`, `["../note.txt"]`},
		{`basename("a/b.tf")`, `"b.tf"`}, {`dirname("b.tf")`, `"."`},
		{`chunklist([1, "b", 3], 2)`, `[["1", "b"], ["3"]]`}, {`chunklist([1], 0)`, `[[1]]`}, {`chunklist([], 0)`, `[]`}, {`chunklist([1], -1)`, `error`},
		{`cidrcontains("10.0.0.0/8", "10.1.0.0/16")`, `true`}, {`cidrcontains("10.0.0.0/8", "11.0.0.1")`, `false`}, {`cidrcontains("10.0.0.0/8", "::1")`, `error`},
		{`cidrhost("010.0.0.0/24", -1)`, `"10.0.0.255"`}, {`cidrhost("fd00::/64", 17)`, `"fd00::11"`}, {`cidrhost("10.0.0.0/24", 256)`, `error`},
		{`cidrhost("10.0.0.0/24", 0.5)`, `error`}, {`cidrnetmask("10.0.0.0/12")`, `"255.240.0.0"`}, {`cidrnetmask("fd00::/64")`, `error`},
		{`cidrsubnet("10.0.0.0/16", 8, 2)`, `"10.0.2.0/24"`}, {`cidrsubnet("10.0.0.0/16", 1, 2)`, `error`},
		{`cidrsubnets("10.1.0.0/16", 4, 8, 4)`, `["10.1.0.0/20", "10.1.16.0/24", "10.1.32.0/20"]`}, {`cidrsubnets("10.1.0.0/16", 1, 1, 1)`, `error`},
		{`csvdecode("a,b\n1,2\n")`, `[{a = "1", b = "2"}]`}, {`csvdecode("a\n1,2")`, `error`}, {`ephemeralasnull([1])`, `[1]`},
		{`formatdate("DD MMM YY", "2024-02-03T04:05:06Z")`, `"03 Feb 24"`}, {`timeadd("2024-02-28T00:00:00Z", "24h")`, `"2024-02-29T00:00:00Z"`},
		{`timecmp("2024-01-01T01:00:00+01:00", "2024-01-01T00:00:00Z")`, `0`}, {`timecmp("today", "")`, `error`},
		{`formatlist("%s-%02d", "a", [1, 2])`, `["a-01", "a-02"]`}, {`formatlist("a")`, `["a"]`}, {`formatlist("%s%s", [1], [1, 2])`, `error`},
		{`indent(2, "a\nb")`, `"a\n  b"`}, {`log(8, 2)`, `3`}, {`pow(2, 10)`, `1024`}, {`signum(-3)`, `-1`}, {`parseint("ff", 16)`, `255`}, {`strrev("ab")`, `"ba"`},
		{`matchkeys(["a", "b", "c"], [1, 2, 1], ["1"])`, `["a", "c"]`}, {`matchkeys(["a"], [], [])`, `error`},
		{`transpose({ a = ["1", "2"], b = ["2"] })`, `{1 = ["a"], 2 = ["a", "b"]}`}, {`transpose({ a = 1 })`, `error`},
		{`textencodebase64("é", "UTF-16LE")`, `"6QA="`}, {`textdecodebase64("6Q==", "ISO-8859-1")`, `"é"`}, {`textencodebase64("a", "none")`, `error`},
		{`urldecode("a+b%3A")`, `"a b:"`}, {`urldecode("%")`, `error`},
		{`uuidv5("dns", "python.org")`, `"886313e1-3b8a-5372-9b90-0c9aee199e5d"`}, {`uuidv5("a", "b")`, `error`},
		{`templatefile("note.txt", {})`, `"a note\n"`}, {`templatefile("note.txt", [])`, `error`},
		{`templatestring(lower("%%{ for x in l }$${x},%%{ endfor }"), { l = [1, 2] })`, `"1,2,"`}, {`templatestring(lower("$${a}"), {})`, `error`},
		{`yamldecode("a: &x [1, yes, ~]\nb: *x")`, `{a = [1, true, null], b = [1, true, null]}`}, {`yamldecode("a: b: c")`, `error`},
		{`yamldecode("a: &x {k: 1}\nb: {<<: *x, j: 2}").b`, `{j = 2, k = 1}`}, {`yamldecode("a: &x [*x]")`, `error`},
		{`yamldecode("a: 1\na: 2")`, `{a = 2}`}, {`yamldecode("\ufeffa: 1\r\nb: x\r\n")`, `{a = 1, b = "x"}`}, {`yamldecode("a: 1\n---\nb: 2")`, `error`},
		{`yamlencode({ b = [1], a = "x" })`, `"\"a\": \"x\"\n\"b\":\n- 1\n"`},
	}
}

func TestLibraryFunctions(t *testing.T) { checkRows(t, fixtureRoot(t, ""), libraryRows()) }

func TestUnknownsPassThroughLibraryFunctions(t *testing.T) {
	checkRows(t, fixtureRoot(t, ""), []row{
		{`md5(var.s) == md5(var.s)`, `true`},
		{`chunklist([key.a.guid, var.s], 1)`, `[["${key.a.guid}"], [var.s]]`},
		{`formatlist("k-%s", [key.a.guid, var.s])`, `["k-${key.a.guid}", "k-${var.s}"]`},
		{`matchkeys([key.a.guid, "b"], ["a", "b"], [var.s])`, `[("${key.a.guid}")?, ("b")?]`},
		{`transpose({ a = [key.a.guid] })`, `{${key.a.guid} = ["a"]}`},
		{`templatestring("a: $${k}", { k = key.a.guid })`, `"a: ${key.a.guid}"`},
		{`templatestring("$${var.s}", {})`, `error`},
		{`yamldecode("a: ${key.a.guid}\nb: ${var.s}")`, `{a = "${key.a.guid}", b = var.s}`},
		{`yamldecode("a: ${var.b}").a == true`, `false | true`},
		{`yamldecode("a: ${jsonencode([var.s])}").a`, `[var.s]`},
		{`yamldecode(yamlencode({ a = var.u, b = key.a.guid })).b`, `"${key.a.guid}"`},
		{`jsondecode(templatestring("$${jsonencode({ a = k, b = 1 })}\n", { k = var.u })).b`, `1`},
	})
}

func TestCostlyAndForbiddenCallsAreUncomputed(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	parent := t.TempDir()
	dir := filepath.Join(parent, "root")
	writeTree(t, parent, map[string]string{
		"beside/note.txt": "a note", "root/main.tf": fixture, "root/bomb.yaml": bomb,
		"root/deep.yaml":   strings.Repeat("[", 1<<20),
		"root/dashes.yaml": strings.Repeat("- ", 1<<20),
		"root/merges.yaml": "a: &a {" + strings.Repeat("k: 1, ", 5000) + "}\nb: {<<: [" + strings.Repeat("*a, ", 5000) + "]}",
		"root/self.tftpl":  `${templatefile("self.tftpl", {})}`,
	})
	calls := []string{
		`yamldecode(file("bomb.yaml"))`, `yamldecode(file("deep.yaml"))`, `yamldecode(file("dashes.yaml"))`, `yamldecode(file("merges.yaml"))`,
		`yamldecode("1e99999999: a")`, `yamldecode("1e99999")`, `yamldecode(".inf")`, `indent(1e12, "a\nb")`, `pow(10, 1000)`, `log(0, 2)`,
		`parseint(format("%1001d", 1), 10)`, `templatefile("self.tftpl", {})`, `templatestring("$${", {})`,
		`templatefile("../beside/note.txt", {})`, `fileexists("../beside/note.txt")`, `fileexists("~/a")`, `filemd5("../beside/note.txt")`,
		`fileset("..", "**")`, `fileset(".", "../beside/*")`,
	}
	if os.Symlink(filepath.Join(parent, "beside"), filepath.Join(dir, "link")) == nil {
		calls = append(calls, `fileset(".", "*/*.txt")`, `filebase64("link/note.txt")`)
	}
	root := loadRoot(t, Settings{Dir: dir})
	for _, text := range calls {
		complete := inEvaluation(t, root, func(e *Evaluation, _ *keyHost) {
			v := e.eval(mustParse(t, text), &e.top.scope)
			if name, _, _ := strings.Cut(text, "("); v.Kind != symbolic.KindUnknown || !strings.Contains(v.Symbol.Uncomputed, name+"()") {
				t.Errorf("%s is %.80s, not an uncomputed value whose reason names the function", text, render(e, v))
			}
		})
		if !complete {
			t.Errorf("%s ends the evaluation", text)
		}
	}
}

func TestLibraryFunctionsKeepSecrets(t *testing.T) {
	root := fixtureRoot(t, "")
	for _, text := range []string{
		`base64decode(sensitive("aHVudGVy"))`, `strrev(file("note.txt"))`, `filebase64("note.txt")`, `templatefile("note.txt", {})`,
		`yamldecode(sensitive("a: [hunter]")).a[0]`, `keys(yamldecode(sensitive("hunter: 1")))[0]`, `yamlencode([sensitive("hunter")])`,
		`csvdecode(sensitive("a\nhunter"))[0].a`, `formatlist("%5s", [sensitive("hunter")])[0]`, `formatlist(sensitive("hunter%s"), ["a"])[0]`,
		`chunklist(sensitive(["hunter"]), 1)[0][0]`, `keys(transpose({ a = [sensitive("hunter")] }))[0]`, `matchkeys(sensitive(["hunter"]), [1], [1])[0]`,
		`templatestring("$${a}!", { a = sensitive("hunter") })`, `yamldecode(templatestring(sensitive("a: $${\"hunter\"}"), {})).a`,
		`yamldecode(sensitive("a: ${"hunter"}${""}")).a`, `jsondecode(sensitive("${jsonencode(["hunter"])}\n"))[0]`,
		`yamldecode(sensitive("a: *hunter"))`, `cidrhost(sensitive("hunter"), 1)`, `templatestring(sensitive("$${hunter}"), {})`,
	} {
		inEvaluation(t, root, func(e *Evaluation, _ *keyHost) {
			for _, a := range e.alternatives(logic.Always, e.eval(mustParse(t, text), &e.top.scope)) {
				if !a.Secret || strings.Contains(a.Reason, "hunter") {
					t.Errorf("%s gives %q, with Secret %t and the reason %q", text, a.Text, a.Secret, a.Reason)
				}
			}
		})
	}
}
