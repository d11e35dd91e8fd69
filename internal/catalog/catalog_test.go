package catalog

import (
	"slices"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

func load(t *testing.T) *Catalog {
	t.Helper()
	c, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// The loader takes any word, so a misspelt one would disable its entry in silence.
func TestEntriesUseKnownWords(t *testing.T) {
	t.Parallel()
	c := load(t)
	for _, s := range c.Sources() {
		if s.Cite == "" || !slices.Contains([]Role{"", IsInstance, IsKey, IsInstanceSetting, IsKeySetting}, s.Is) {
			t.Errorf("%v: cite %q, is %q", s.Types, s.Cite, s.Is)
		}
		for attribute, form := range s.Reports {
			if !slices.Contains([]Form{KeyID, KeyCRN, InstanceGUID, InstanceCRN}, form) {
				t.Errorf("%v: %s reports %q", s.Types, attribute, form)
			}
		}
		for attribute, form := range s.Holds {
			if form.Phrase() == "" {
				t.Errorf("%v: %s holds %q", s.Types, attribute, form)
			}
		}
	}
	for _, consumer := range c.Consumers() {
		if consumer.Cite == "" || (consumer.Instance == nil && consumer.Key == nil && consumer.Ring == nil) {
			t.Errorf("%v has no citation or no argument", consumer.Types)
		}
		for _, a := range []*Argument{consumer.Instance, consumer.Key, consumer.Ring} {
			if a != nil && slices.ContainsFunc(slices.Concat(a.Tolerates, a.Doubts, []Form{a.Needs}), func(f Form) bool { return f.Phrase() == "" }) {
				t.Errorf("%v: %s names an unknown form", consumer.Types, a.Name)
			}
		}
		for path, kind := range consumer.Region {
			if !slices.Contains([]string{"region", "zone", "datacenter", "geography", "provider"}, kind) {
				t.Errorf("%v: %s is a %q", consumer.Types, path, kind)
			}
		}
		severities := []string{consumer.FarKey}
		for _, authorization := range consumer.Authorizations {
			severities = append(severities, authorization.Delegator)
			if s := c.Source(consumer.Types[0]); authorization.Instance == Self && (s == nil || s.Is != IsInstance) {
				t.Errorf("%v is its own source instance, but is no instance", consumer.Types)
			}
		}
		for _, name := range severities {
			if _, err := finding.ParseSeverity(name); name != "" && err != nil {
				t.Errorf("%v: %v", consumer.Types, err)
			}
		}
	}
}

func TestEntriesAreFoundByTheirTypes(t *testing.T) {
	t.Parallel()
	c := load(t)
	for _, s := range c.Sources() {
		if slices.ContainsFunc(s.Types, func(typ string) bool { return c.Source(typ) != s }) {
			t.Errorf("%v is not found by its types", s.Types)
		}
	}
	for _, consumer := range c.Consumers() {
		if slices.ContainsFunc(consumer.Types, func(typ string) bool { return !slices.Contains(c.ConsumersOf(typ), consumer) }) {
			t.Errorf("%v is not found by its types", consumer.Types)
		}
	}
}

// A table skips the blocks of other kinds, so a misspelt kind would be dropped in silence.
func TestEveryBlockIsInATable(t *testing.T) {
	t.Parallel()
	c := load(t)
	for file, entries := range map[string]int{
		"sources.hcl":   len(c.Sources()),
		"consumers.hcl": len(c.Consumers()) + len(c.openMaps().entries()),
		"settings.hcl":  len(c.Settings()),
		"changes.hcl":   len(c.Changes()),
	} {
		if blocks := len(mustParse(files, file).Blocks); entries != blocks {
			t.Errorf("%s has %d blocks, but gives %d entries", file, blocks, entries)
		}
	}
}
