package acceptance

import (
	"slices"
	"strings"
	"testing"
)

func TestAnAdvisedPolicyCanBePasted(t *testing.T) {
	t.Parallel()
	cases := loadCases(t)
	c := cases[slices.IndexFunc(cases, func(c testCase) bool { return c.name == "policies/whole-policy" })]
	w, args := c.prepare(t, asWritten)
	before := w.check(args...)
	for _, f := range before.Findings {
		_, policy, _ := strings.Cut(f.Fix.Description, "\n")
		w.write("main.tf", w.read("main.tf")+policy+"\n")
	}
	// Order is judged only against a policy that is certain to serve.
	var want []string
	for _, found := range before.found() {
		want = append(want, strings.Replace(found, "missing-authorization notice", "authorization-order warning", 1))
	}
	if after := w.check(args...); len(want) == 0 || !slices.Equal(after.found(), want) || len(after.Unchecked) > 0 {
		t.Errorf("with the advised policies:\ngot  %q\nwant %q\nunchecked %v", after.found(), want, after.Unchecked)
	}
}
