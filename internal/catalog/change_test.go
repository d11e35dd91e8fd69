package catalog

import (
	"slices"
	"strings"
	"testing"
)

func TestChangesUseKnownWords(t *testing.T) {
	t.Parallel()
	reactions := []Reaction{Replaces, Updates, Forwards, Ignores, Refuses}
	for _, change := range load(t).Changes() {
		if change.Cite == "" || !slices.Contains(reactions, change.Provider) || !slices.Contains(append(reactions, Keeps, ""), change.Removal) {
			t.Errorf("%v: cite %q, provider %q, removal %q", change.Types, change.Cite, change.Provider, change.Removal)
		}
		if isReported := change.Deletes != "" || change.Provider == Ignores || change.Provider == Refuses; isReported && change.Advice == "" {
			t.Errorf("%v has no advice", change.Types)
		}
	}
}

func TestEveryKeyThatEncryptsHasItsChange(t *testing.T) {
	t.Parallel()
	c := load(t)
	for _, consumer := range c.Consumers() {
		// An aid for descriptions is in no state.
		if !consumer.Encrypts || consumer.Key == nil || consumer.Cite == "internal" {
			continue
		}
		paths := consumer.In
		if paths == nil {
			paths = append([]string{consumer.Key.Name}, consumer.Key.Also...)
		}
		for _, typ := range consumer.Types {
			for _, path := range paths {
				if argument, _, _ := strings.Cut(path, "."); c.ChangeOf(typ, argument) == nil {
					t.Errorf("changes.hcl does not say what a change to %s of %s does", argument, typ)
				}
			}
		}
	}
}
