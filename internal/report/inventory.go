package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

const inventoryVersion = 1

// InventoryJSON writes the inventory as flat lists. What is not protected has a
// list of its own, so that no reader of the protections can mistake it.
func InventoryJSON(w io.Writer, r validate.Report, _ Options) error {
	document := struct {
		Version       int                     `json:"version"`
		Protections   []validate.Protection   `json:"protections"`
		Unprotected   []validate.Unprotected  `json:"unprotected"`
		Keys          []validate.Key          `json:"keys"`
		UnreadModules []validate.UnreadModule `json:"unread_modules"`
		Unchecked     []finding.Unchecked     `json:"unchecked"`
		Problems      []finding.Problem       `json:"problems"`
		Notes         []string                `json:"notes"`
	}{
		inventoryVersion, []validate.Protection{}, []validate.Unprotected{}, []validate.Key{}, []validate.UnreadModule{},
		orEmpty(r.Unchecked), orEmpty(r.Problems), orEmpty(r.Notes),
	}
	for _, s := range sectionsOf(r) {
		for _, key := range s.keys {
			for _, use := range key.uses {
				use.Policies, use.NotCovered = orEmpty(use.Policies), orEmpty(use.NotCovered)
				document.Protections = append(document.Protections, use)
			}
			if key.profile != nil {
				document.Keys = append(document.Keys, *key.profile)
			}
		}
		document.Unprotected = append(document.Unprotected, s.unprotected...)
		document.UnreadModules = append(document.UnreadModules, s.unread...)
	}
	return writeJSON(w, document)
}

// section is the inventory of one root in one environment, in the order of display.
type section struct {
	root, environment string
	keys              []*keyGroup
	unprotected       []validate.Unprotected
	unread            []validate.UnreadModule
}

// keyGroup is a key with its uses.
type keyGroup struct {
	instance, service, region, key string
	// profile is nil for a key that is not known.
	profile *validate.Key
	uses    []validate.Protection
}

func sectionsOf(r validate.Report) []*section {
	sections, keys := map[[2]string]*section{}, map[[4]string]*keyGroup{}
	sectionOf := func(root, environment string) *section {
		id := [2]string{root, environment}
		if sections[id] == nil {
			sections[id] = &section{root: root, environment: environment}
		}
		return sections[id]
	}
	groupOf := func(root, environment string, first keyGroup) *keyGroup {
		id := [4]string{root, environment, first.instance, first.key}
		if s := sectionOf(root, environment); keys[id] == nil {
			keys[id], s.keys = &first, append(s.keys, &first)
		}
		return keys[id]
	}
	for _, use := range r.Inventory {
		g := groupOf(use.Root, use.Environment, keyGroup{instance: use.Instance, service: use.Service, region: use.InstanceRegion, key: use.Key})
		g.uses = append(g.uses, use)
	}
	for _, key := range r.Keys {
		groupOf(key.Root, key.Environment, keyGroup{instance: key.Instance, service: key.Service, region: key.InstanceRegion, key: key.Key}).profile = &key
	}
	for _, row := range r.Unprotected {
		s := sectionOf(row.Root, row.Environment)
		s.unprotected = append(s.unprotected, row)
	}
	for _, call := range r.UnreadModules {
		s := sectionOf(call.Root, call.Environment)
		s.unread = append(s.unread, call)
	}
	for _, s := range sections {
		s.sort()
	}
	return slices.SortedFunc(maps.Values(sections), func(a, b *section) int {
		return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.environment, b.environment))
	})
}

func (s *section) sort() {
	slices.SortStableFunc(s.keys, func(a, b *keyGroup) int {
		return cmp.Or(cmp.Compare(a.instanceLabel(), b.instanceLabel()), cmp.Compare(a.key, b.key))
	})
	for _, g := range s.keys {
		slices.SortStableFunc(g.uses, func(a, b validate.Protection) int {
			return cmp.Or(cmp.Compare(a.Consumer, b.Consumer), cmp.Compare(a.Argument, b.Argument))
		})
	}
	slices.SortStableFunc(s.unprotected, func(a, b validate.Unprotected) int {
		return cmp.Or(cmp.Compare(a.Consumer, b.Consumer), cmp.Compare(a.Argument, b.Argument))
	})
}

// byInstance splits the keys into runs that share an instance.
func (s *section) byInstance() [][]*keyGroup {
	var runs [][]*keyGroup
	for i, g := range s.keys {
		if i == 0 || g.instanceLabel() != s.keys[i-1].instanceLabel() {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], g)
	}
	return runs
}

func (s *section) label() string {
	return qualified(cmp.Or(s.root, "."), prefixed("environment ", s.environment))
}

func (g *keyGroup) instanceLabel() string {
	return qualified(cmp.Or(g.instance, "unknown instance"), g.service, g.region)
}

func (g *keyGroup) label() string {
	if g.profile == nil {
		return Escape(cmp.Or(g.key, "unknown key"))
	}
	standard := ""
	if g.profile.Standard == validate.Yes {
		standard = "standard key"
	}
	return qualified(g.key, prefixed("named ", g.profile.Name), standard)
}

func (g *keyGroup) isIdle() bool { return g.profile != nil && g.profile.Usage != validate.Used }

func consumerLabel(use validate.Protection) string {
	return qualified(use.Consumer, use.ConsumerRegion)
}

func argumentLabel(use validate.Protection) string {
	switch {
	case use.Status != "" && use.Status != validate.StatusProtected:
		return qualified(use.Argument, string(use.Status))
	case use.Conditional:
		return qualified(use.Argument, "conditional")
	}
	return Escape(use.Argument)
}

// safeguardText is as in "every 3 months (set by …)". It is not escaped.
func safeguardText(s validate.Safeguard) string {
	text, every := string(s.Enabled), "every "+strings.TrimPrefix(Count(s.Months, "month"), "1 ")
	switch {
	case s.Months > 0 && s.Enabled == validate.Yes:
		text = every
	case s.Months > 0:
		text += ", perhaps " + every
	}
	if s.Detail != "" {
		text += " (" + s.Detail + ")"
	}
	return text
}

func notCoveredText(use validate.Protection) string {
	return prefixed("no key is given for its ", strings.Join(use.NotCovered, ", "))
}

const unreadModuleText = "its source was not read, so its resources may be missing here: run terraform init"

// qualified is "name (a, b)", with as many qualifiers as are known.
func qualified(name string, qualifiers ...string) string {
	if known := join(", ", qualifiers...); known != "" {
		name += " (" + known + ")"
	}
	return Escape(name)
}

// prefixed is empty if text is.
func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// counted is as in "2 unused", and empty for none.
func counted(n int, what string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n, " ", what)
}
