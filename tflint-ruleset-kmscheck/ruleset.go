package main

import (
	"cmp"
	"os"
	"runtime/debug"
	"slices"

	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"github.com/kmscheck/kmscheck/rules"
)

// ruleSet runs the engine once for all rules, which then emit their share.
type ruleSet struct {
	tflint.BuiltinRuleSet
}

func newRuleSet() *ruleSet {
	set := &ruleSet{tflint.BuiltinRuleSet{Name: "kmscheck", Version: "(devel)"}}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		set.Version = info.Main.Version
	}
	set.Version = cmp.Or(version, set.Version)
	for _, r := range rules.All() {
		set.Rules = append(set.Rules, &rule{name: r.Name, severity: r.Severity, offByDefault: r.OffByDefault})
	}
	return set
}

// NewRunner checks the root module. tflint also calls it for each child
// module, which the engine has by then followed from the root.
func (s *ruleSet) NewRunner(host tflint.Runner) (tflint.Runner, error) {
	module, err := host.GetModulePath()
	if err != nil {
		return nil, err
	}
	if !module.IsRoot() || len(s.EnabledRules) == 0 {
		return &checkedRunner{Runner: host}, nil
	}
	root, err := openModule(host)
	if err != nil {
		return nil, err
	}
	env := os.Environ()
	values, err := overrides(host, root, env)
	if err != nil {
		return nil, err
	}
	findings, err := check(request{dir: root.dir, overlay: root.overlay(), env: env, values: values, disable: s.disabled()})
	if err != nil {
		return nil, err
	}
	return &checkedRunner{Runner: host, base: root.base, findings: findings}, nil
}

// disabled names the rules that tflint has off. The engine must know them, or
// it would call their ignore comments unused.
func (s *ruleSet) disabled() []string {
	var names []string
	for _, r := range rules.All() {
		if !slices.ContainsFunc(s.EnabledRules, func(on tflint.Rule) bool { return on.Name() == tflintName(r.Name) }) {
			names = append(names, r.Name)
		}
	}
	return names
}
