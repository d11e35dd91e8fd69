package wiring

import (
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// switchesTurnedOff lists the switches by which the user's calls turn encryption off.
func switchesTurnedOff(e *hclscan.Evaluation) []hclscan.CallSwitch {
	all := e.CallSwitches(func(name string) bool {
		_, isSwitch := catalog.EncryptionOff(name)
		return isSwitch
	})
	return slices.DeleteFunc(all, func(s hclscan.CallSwitch) bool {
		off, _ := catalog.EncryptionOff(s.Name)
		return s.Value != off
	})
}

// findDropped finds the keys that are dropped by switches which no root variable controls.
func (p *passes) findDropped(turnedOff []hclscan.CallSwitch) []model.DroppedKey {
	// Most switches drop nothing, and that is cheaper to learn than what controls them.
	dropped := p.droppedBy(turnedOff)
	if dropped == nil {
		return nil
	}
	if fixed := p.withoutRootControl(turnedOff); len(fixed) < len(turnedOff) {
		return p.droppedBy(fixed)
	}
	return dropped
}

// droppedBy turns switches on, one name at a time, to see which keys only then
// reach a consumer. That works alike for a module's source and for its description.
func (p *passes) droppedBy(turnedOff []hclscan.CallSwitch) []model.DroppedKey {
	byName := map[string][]hclscan.CallSwitch{}
	for _, s := range turnedOff {
		byName[s.Name] = append(byName[s.Name], s)
	}
	var dropped []model.DroppedKey
	seen := map[keyEntry]bool{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		whenOn, complete := p.keysInUse(byName[name], true)
		if len(whenOn) == 0 || !complete {
			continue
		}
		whenOff, complete := p.keysInUse(byName[name], false)
		for _, key := range whenOff {
			seen[key.keyEntry] = true
		}
		for _, key := range whenOn {
			if complete && !seen[key.keyEntry] {
				seen[key.keyEntry], dropped = true, append(dropped, key.DroppedKey)
			}
		}
	}
	return dropped
}

// withoutRootControl keeps the switches that stay off whatever the root's variables
// are. To pass a key beside one that a variable controls is the usual way to offer a choice.
func (p *passes) withoutRootControl(turnedOff []hclscan.CallSwitch) []hclscan.CallSwitch {
	if len(turnedOff) == 0 {
		return nil
	}
	var fixed []hclscan.CallSwitch
	freeAll := func(hclscan.Alternative) hclscan.Freedom { return hclscan.Freed }
	p.run(hclscan.Options{Free: freeAll, Steps: p.freeSteps()}, &model.Model{}, func(b *builder) { fixed = switchesTurnedOff(b.e) })
	return slices.DeleteFunc(fixed, func(s hclscan.CallSwitch) bool { return !slices.Contains(turnedOff, s) })
}

// keyEntry is the expression by which a key enters a call.
type keyEntry struct {
	call string
	at   finding.Range
}

type keyInUse struct {
	keyEntry
	model.DroppedKey
}

// keysInUse lists the keys that enter the switches' calls and encrypt something there.
func (p *passes) keysInUse(switches []hclscan.CallSwitch, turnOn bool) (keys []keyInUse, complete bool) {
	options := hclscan.Options{Steps: p.freeSteps()}
	if turnOn {
		options.Flip = switches
	}
	_, complete = p.run(options, &model.Model{}, func(b *builder) {
		b.formsOnly = true
		for r := range b.e.Resources(func(typ string, data bool) bool { return b.catalog.ConsumersOf(catalog.TypeName(typ, data)) != nil }) {
			for i, s := range switches {
				if strings.HasPrefix(r.Block(), s.Call+".") && (i == 0 || switches[i-1].Call != s.Call) {
					keys = append(keys, keysFromCall(b.consumers.uses(r), s)...)
				}
			}
		}
	})
	return keys, complete
}

func keysFromCall(uses []*model.Use, s hclscan.CallSwitch) []keyInUse {
	var keys []keyInUse
	for _, u := range uses {
		if !u.Consumer.Encrypts || u.Key == nil {
			continue
		}
		for _, c := range u.Key.Candidates {
			if input, at, entered := c.Trace.Entry(s.Call); entered && !model.IsBlank(c.Alternative) && c.Kind != hclscan.Failure {
				keys = append(keys, keyInUse{keyEntry{s.Call, at}, model.DroppedKey{Switch: s, Input: input, Key: c}})
			}
		}
	}
	return keys
}
