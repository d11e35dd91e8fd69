package validate

import (
	"testing"

	"github.com/kmscheck/kmscheck/internal/config"
	"github.com/kmscheck/kmscheck/rules"
)

func TestARuleThatIsOffByDefaultRunsOnlyWhenAskedFor(t *testing.T) {
	named := []string{"optional"}
	for name, test := range map[string]struct {
		options Options
		config  config.Config
		want    bool
	}{
		"by default":           {},
		"in the config":        {config: config.Config{Enabled: named}, want: true},
		"with Only":            {options: Options{Only: named}, want: true},
		"with EnableAll":       {options: Options{EnableAll: true}, want: true},
		"Disable beats config": {options: Options{Disable: named}, config: config.Config{Enabled: named}},
		"config beats all":     {options: Options{EnableAll: true}, config: config.Config{Disabled: named}},
	} {
		r := run{Options: test.options, config: test.config, rules: map[string]rules.Rule{"optional": {OffByDefault: true}}}
		if got := r.isEnabled("optional"); got != test.want {
			t.Errorf("%s: enabled is %t", name, got)
		}
	}
}
