package catalog

import (
	"slices"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

func TestSettingsUseKnownWords(t *testing.T) {
	t.Parallel()
	c := load(t)
	var kinds []string
	for _, settings := range c.SettingsOf("ibm_kms_key") {
		kinds = append(kinds, settings.Kind...)
	}
	for _, settings := range c.Settings() {
		if i := slices.IndexFunc(settings.Types, func(name string) bool { return c.ConsumersOf(name) == nil }); i >= 0 {
			t.Errorf("%s is no consumer, so its settings are never read", settings.Types[i])
		}
		for _, limit := range settings.Limits {
			if _, err := finding.ParseSeverity(limit.Severity); limit.Severity != "" && err != nil {
				t.Errorf("%s: %v", limit.Argument, err)
			}
			if (limit.AtMost > 0) != slices.Contains([]Scope{PerInstance, PerKey, PerValue}, limit.Per) {
				t.Errorf("%s: at most %d per %q", limit.Argument, limit.AtMost, limit.Per)
			}
			if limit.IsBrokenBy("", false) {
				t.Errorf("%s: a value of which nothing is known %s", limit.Argument, limit.Because)
			}
		}
		for _, ban := range settings.Forbids {
			for _, name := range slices.Concat(ban.With, ban.Without) {
				if !slices.Contains(kinds, name) {
					t.Errorf("%s: %s is not read from a key", ban.What, name)
				}
			}
		}
	}
}
