package rules

import (
	"fmt"
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

var keyRingOrder = definition{
	name:       "key-ring-order",
	severity:   finding.Warning,
	errorCodes: []string{"KEY_RING_NOT_FOUND_ERR"},
	run: func(p *pass) {
		rings := p.model.IndexRings()
		p.checkUses(func(p *pass, u *model.Use) { checkKeyRingOrder(p, u, rings) })
	},
}

func checkKeyRingOrder(p *pass, key *model.Use, rings model.Rings) {
	var ring *model.Use
	c := every(key.RingOfNewKey(), func(name *model.Candidate) bool {
		makers := rings[name.Text]
		i := slices.IndexFunc(makers, func(maker *model.Use) bool {
			return maker.Settings.MakesRing.Fact().Always(name.When, func(text string) bool { return text == name.Text }) && inSameInstance(key, maker) != nil
		})
		if i < 0 || slices.ContainsFunc(makers, func(maker *model.Use) bool { return isRingFirst(maker, key) }) {
			return false
		}
		ring = makers[i]
		return true
	})
	if c == nil {
		return
	}
	n := note{
		message: fmt.Sprintf("%s does not wait for its key ring, %s", key.Address, ring.Address),
		effect:  "Terraform may create both at once, and then apply fails because the ring does not exist yet",
		advice:  "take the name from the key_ring_id of " + ring.Address,
	}
	if canWaitFor(key, ring.Resource) {
		n.advice += ", or " + dependsOnAdvice(key, []*hclscan.Resource{ring.Resource})
	}
	if inOneExternalCall(ring.Resource, key.Resource) {
		n.severity, n.advice = finding.Notice, "both are inside "+key.Resource.ExternalCall()+": ask its authors to add depends_on"
	}
	p.report(c, n)
}

// isRingFirst reports whether a ring is there before a key is created. A described module orders its own.
func isRingFirst(ring, key *model.Use) bool {
	return ring.Applied || ring.Address == key.Address || key.Resource.DependsOn(ring.Resource)
}
