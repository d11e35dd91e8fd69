package rules

import (
	"fmt"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var ignoredKey = definition{
	name:     "ignored-key",
	severity: finding.Error,
	run: func(p *pass) {
		p.checkUses(checkIgnoredKey)
		for _, dropped := range p.model.Dropped {
			reportDroppedKey(p, dropped)
		}
	},
}

func checkIgnoredKey(p *pass, u *model.Use) {
	p.reportRestriction(u, u.Consumer.Ignores, "the key is dropped without an error, and does not protect the data")
}

// reportDroppedKey only warns, since whoever turned the switch off may have meant to.
func reportDroppedKey(p *pass, dropped model.DroppedKey) {
	s, byDefault := dropped.Switch, ""
	if s.IsDefault {
		byDefault = " by default"
	}
	f := p.report(dropped.Key, note{
		severity: finding.Warning,
		message:  fmt.Sprintf("%s drops this key, since %s is %t%s", s.Call, s.Name, s.Value, byDefault),
		effect:   "the data is not protected by this key",
		advice:   fmt.Sprintf("take the key out of the call or, before the first apply, set %s = %t", s.Name, !s.Value) + keepTheData,
	})
	f.Address, f.Argument = s.Call, dropped.Input
}
