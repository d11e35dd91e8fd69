package source

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestReadNamesTheCause(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"\xff\xfea\x00=\x001\x00":        "UTF-16",
		"\xfe\xff\x00a\x00=":             "UTF-16",
		"a\x00=\x001\x00":                "UTF-16",
		"\xff\xfe\x00\x00a\x00\x00\x00":  "UTF-32",
		"# comment\rresource \"a\" {}\r": "CR alone",
		"\ufeffa = 1\r\n":                "",
		"a = 1\r":                        "",
		"":                               "",
	} {
		path := filepath.Join(t.TempDir(), "main.tf")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestParseNamesLineAndCause(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"a = 1\n<<<<<<< HEAD\n":                          "merge conflict",
		"a = 1\n\u00a0b = 1\n":                           "non-breaking space",
		"a = 1\n\ufeffb = 1\n":                           "invisible character",
		"a = 1\nb = “x”\n":                               "Curly quotes",
		"a = 1\nb = \"caf\xe9\"\n":                       "UTF-8",
		"a = 1\nb = \"s3cr3t\\q\"\n":                     "Invalid escape",
		"a = 1\noutput \xe8\xff0 {}\n":                   "UTF-8",
		"a = 1\nblock {\n":                               "Unclosed",
		"a = 1\n\x1a":                                    "control character",
		"a = 1\nb = " + nest(1001):                       "nesting limit",
		"a = 1\nb = " + strings.Repeat("f(g(x), ", 1001): "nesting limit",
		"a = 1\nb = " + strings.Repeat(`f(")", `, 1001):  "nesting limit",
		"a = 1\nb = " + chain(10_001):                    "chained",
	} {
		_, err := ParseHCL("main.tf", []byte(text))
		fault, ok := errors.AsType[*Error](err)
		if !ok || fault.Line != 2 || !strings.Contains(fault.Message, want) || strings.Contains(fault.Message, "s3cr3t") {
			t.Errorf("%.40q: got %v, want %q on line 2", text, err, want)
		}
	}
}

func TestParseErrorsQuoteNoValue(t *testing.T) {
	t.Parallel()
	parsers := map[string]func(string) error{
		"HCL":        func(text string) error { _, err := ParseHCL("f", []byte("a = "+text)); return err },
		"block":      func(text string) error { _, err := ParseHCL("f", []byte("a "+text)); return err },
		"expression": func(text string) error { _, err := ParseExpression("f", []byte(text)); return err },
		"JSON": func(text string) error {
			object, err := ParseJSON("f", []byte(`{"a": `+text+`}`))
			if err == nil {
				_, err = Templates(object)
			}
			return err
		},
	}
	for text, secret := range map[string]string{
		`"a%{hunter2}"`: "hunter", `"a%{ пароль }"`: "пароль", `{hunter2}`: "hunter", `hunter2 x`: "hunter", `"${x.4711.4712}"`: "471",
		`"${x.*.4711.4712}"`: "471", `"a\Zb"`: "Z", `"a\~b"`: "~", `"\Uabcd4711"`: "4711", `"\uZ711"`: "Z",
	} {
		refused := false
		for name, parse := range parsers {
			if err := parse(text); err != nil {
				if refused = true; strings.Contains(err.Error(), secret) {
					t.Errorf("%s as %s: %v", text, name, err)
				}
			}
		}
		if !refused {
			t.Errorf("%s parses", text)
		}
	}
}

func nest(depth int) string {
	return strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) + "\n"
}
func chain(length int) string { return strings.Repeat("1 + ", length) + "1\n" }

func TestLargeOrdinaryFilesPass(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"a = " + nest(MaxNesting),
		"a = " + chain(MaxChain),
		strings.Repeat("block {\n  a = f(x.y[0], \"${z}-%{if q}w%{endif}\") # (((\n}\n", 5000),
		"a = [" + strings.Repeat("x.y.z,", 2*MaxChain) + "]",
		"a = <<EOT\n" + strings.Repeat("((([[[ !!! 1.2.3\n", 5000) + "EOT\n",
		"a = <<EOT\n" + strings.Repeat(strings.Repeat("x", 40)+"\n", 5000) + "EOT\n",
		"# caf\xe9\na = \"" + strings.Repeat("7", 2*MaxDigits) + "\"",
	} {
		if _, err := ParseHCL("main.tf", []byte(text)); err != nil {
			t.Errorf("%.40q: %v", text, err)
		}
	}
}

func TestJSONKeepsPlaces(t *testing.T) {
	t.Parallel()
	text := "\ufeff{\r\n\t\"a\": \"${x.id}\"\r\n}"
	object, err := ParseJSON("main.tf.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	expr, err := Templates(object.Items[0].ValueExpr)
	if err != nil {
		t.Fatal(err)
	}
	at := expr.Variables()[0].SourceRange()
	if got := text[at.Start.Byte:at.End.Byte]; got != "x.id" || at.Start.Line != 2 || at.Start.Column != 10 {
		t.Errorf("%q at %v", got, at)
	}
}

// depthMeter measures how deep a syntax tree is.
type depthMeter struct{ now, most int }

func (m *depthMeter) Enter(hclsyntax.Node) hcl.Diagnostics {
	m.now++
	m.most = max(m.most, m.now)
	return nil
}

func (m *depthMeter) Exit(hclsyntax.Node) hcl.Diagnostics {
	m.now--
	return nil
}

// FuzzGuard repeats an opening and a closing text far past the limits. Whatever
// the guard lets through must be a shallow tree.
func FuzzGuard(f *testing.F) {
	for _, seed := range [][3]string{
		{"a = ", "(", ")"}, {"a = ", `"${`, `}"`}, {"a = {for x in y : x => ", "!\n", ""}, {"a = x", "[*]", ""}, {"", "b {\n", "}\n"},
		{"a = \"", "%{if x}", "%{endif}"}, {"a = ", "x ? y : ", ""}, {"a = ", "<<E\n${", "}\nE\n"}, {"a = (", "- # c\n", ""}, {"a = ", "f(", ")"},
	} {
		f.Add(seed[0], seed[1], seed[2], "1", "")
	}
	f.Fuzz(func(t *testing.T, start, opener, closer, middle, end string) {
		const repeats = 3 * (MaxChain + MaxNesting) / 2
		if len(opener)+len(closer) > 16 {
			return
		}
		text := []byte(start + strings.Repeat(opener, repeats) + middle + strings.Repeat(closer, repeats) + end)
		_, _ = ParseJSON("fuzz", text)
		body, err := ParseHCL("fuzz", text)
		if err != nil {
			return
		}
		var meter depthMeter
		if _ = hclsyntax.Walk(body, &meter); meter.most > MaxChain+4*MaxNesting {
			t.Errorf("a tree of depth %d passed", meter.most)
		}
	})
}
