package acceptance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/kmscheck/kmscheck/rules"
)

func eachCase(t *testing.T, test func(*testing.T, testCase)) {
	t.Parallel()
	for _, c := range loadCases(t) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

func TestCases(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		w, args := c.prepare(t, asWritten)
		o := w.check(args...)
		c.verifyFindings(t, o)
		c.verifyCounts(t, o)
		for _, text := range c.directives["mentions"] {
			if !strings.Contains(o.stdout, text) {
				t.Errorf("the report does not mention %q", text)
			}
		}
		for _, text := range c.directives["omits"] {
			if strings.Contains(o.stdout, text) {
				t.Errorf("the report mentions %q", text)
			}
		}
		shown := o.stdout + o.stderr
		for _, more := range [][]string{{"--verbose"}, {"--format", "sarif"}, {"--diff"}, {"inventory"}} {
			other := w.run(slices.Concat(more, args)...)
			shown += other.stdout + other.stderr
		}
		for _, text := range c.directives["hides"] {
			if strings.Contains(shown, text) {
				t.Errorf("an output holds %q", text)
			}
		}
		if !utf8.ValidString(shown) || strings.Contains(shown, "\uFFFD") || strings.Contains(shown, `\ufffd`) || strings.Contains(shown, `\xff`) {
			t.Error("an output holds a stand-in")
		}
		if t.Failed() {
			t.Log(w.run(append(args, "--verbose")...).stdout)
		}
	})
}

func (c testCase) verifyFindings(t *testing.T, o outcome) {
	t.Helper()
	found := o.found()
	for _, want := range c.wanted {
		if !slices.Contains(found, want) {
			t.Errorf("missing %s", want)
		}
	}
	anywhere := c.directives["finds"]
	for _, kind := range anywhere {
		if !slices.ContainsFunc(found, func(f string) bool { return strings.HasSuffix(f, " "+kind) }) {
			t.Errorf("missing %s", kind)
		}
	}
	near, allowed := c.words("near"), c.words("allow")
	for i, f := range o.Findings {
		if slices.Contains(allowed, f.Rule) || slices.Contains(anywhere, fmt.Sprint(f.Rule, " ", f.Severity)) {
			continue
		}
		isLoud := !strings.HasSuffix(found[i], " notice")
		if (isLoud || slices.Contains(near, f.Rule)) && !slices.Contains(c.wanted, found[i]) {
			t.Errorf("unexpected %s", found[i])
		}
		if isLoud && slices.Index(found, found[i]) != i {
			t.Errorf("repeated %s", found[i])
		}
	}
	for i, f := range o.Findings {
		// A rule sees one fault, and another beside it may fail the apply.
		if strings.Contains(f.Effect, "apply succeeds") {
			t.Errorf("%s promises that apply succeeds", found[i])
		}
	}
	exit := 0
	if slices.ContainsFunc(slices.Concat(c.wanted, anywhere), func(want string) bool { return !strings.HasSuffix(want, " notice") }) {
		exit = 1
	}
	for _, text := range c.directives["exit"] {
		exit, _ = strconv.Atoi(text)
	}
	if o.exit != exit {
		t.Errorf("exit %d, want %d", o.exit, exit)
	}
}

func (c testCase) verifyCounts(t *testing.T, o outcome) {
	t.Helper()
	for _, text := range c.directives["unchecked"] {
		if least, _ := strconv.Atoi(text); len(o.Unchecked) < least || (least == 0 && len(o.Unchecked) > 0) {
			t.Errorf("%d unchecked, want %d", len(o.Unchecked), least)
		}
	}
	s := o.Summary
	counts := strings.Fields(fmt.Sprintf("roots=%d arguments=%d resolved=%d verified=%d", s.Roots, s.Arguments, s.Resolved, s.Verified))
	for _, want := range c.words("summary") {
		if !slices.Contains(counts, want) {
			t.Errorf("summary %v, want %s", counts, want)
		}
	}
}

func TestEveryRuleFiresAndHasANearCase(t *testing.T) {
	t.Parallel()
	var wanted, near []string
	for _, c := range loadCases(t) {
		for _, want := range c.wanted {
			wanted = append(wanted, strings.Fields(want)[1])
		}
		near = append(near, c.words("near")...)
	}
	for _, rule := range rules.All() {
		if !slices.Contains(wanted, rule.Name) {
			t.Errorf("no case wants %s", rule.Name)
		}
		if !slices.Contains(near, rule.Name) {
			t.Errorf("no case has the directive \"near: %s\"", rule.Name)
		}
	}
}

func asOnWindows(_, text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }

func TestFilesAsEditorsSaveThem(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		for _, save := range []func(name, text string) string{
			asOnWindows,
			func(_, text string) string { return strings.TrimRight(strings.ReplaceAll(text, "\n  ", "\n\t"), "\n") },
		} {
			w, args := c.prepare(t, save)
			o := w.check(args...)
			c.verifyFindings(t, o)
			c.verifyCounts(t, o)
		}
	})
}

// Whatever --fix does, it must not add a finding of form, and must be done after one run.
func TestFix(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		w, args := c.prepare(t, asOnWindows)
		before := w.check(args...)
		after := w.check(append(args, "--fix")...)
		for _, f := range after.loud() {
			if strings.Contains(f, " wrong-") && !slices.Contains(before.loud(), f) {
				t.Errorf("--fix caused %s", f)
			}
		}
		for _, f := range after.Findings {
			if f.Fix != nil && len(f.Fix.Edits) > 0 {
				t.Errorf("--fix left an edit at %s", f.Range)
			}
		}
		for name, text := range c.files {
			want, isListed := c.fixed[name]
			if !isListed {
				want = text
			}
			mayChange := !isListed && len(c.fixed) == 0 && c.directives["fixes"] == nil && !strings.Contains(name, ".terraform/")
			if got := w.read(name); !mayChange && got != asOnWindows(name, want) {
				t.Errorf("after --fix, %s is\n%s", name, got)
			}
		}
	})
}
