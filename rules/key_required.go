package rules

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var keyRequired = definition{
	name:         "key-required",
	severity:     finding.Warning,
	offByDefault: true,
	surveys:      true,
	run:          checkKeyRequired,
}

func checkKeyRequired(p *pass) {
	if p.model.Survey == nil {
		return
	}
	holders := slices.DeleteFunc(slices.Clone(p.model.Survey.Holders), func(h *model.Holder) bool { return h.Resource == nil })
	for _, h := range holders {
		if h.LacksKey() != model.Yes || hasKeyedAlternative(h, holders) {
			continue
		}
		var arguments []string
		for _, s := range h.Slots {
			if s.Bare.Possible() {
				arguments = append(arguments, s.Argument)
			}
		}
		n := note{
			message: h.Label + " can take a key of your own, and has none",
			effect:  "only keys that IBM manages encrypt its data: you cannot rotate them, or revoke access by disabling them",
			advice:  "for a new resource, give it a root key through " + strings.Join(arguments, " and ") + keepTheData,
		}
		if h.Resource.ExternalCall() != "" {
			n.message = h.Address + " creates an " + h.Resource.Type() + " that can take a key of your own, and has none"
			n.advice = "for a new resource, give the module a root key and switch its encryption on" + keepTheData
		}
		p.reportBlock(&model.Use{Resource: h.Resource, Address: h.Address}, n)
	}
}

// hasKeyedAlternative reports whether unknown values choose between a resource and a like one that has a key.
func hasKeyedAlternative(h *model.Holder, holders []*model.Holder) bool {
	exists := h.Resource.Exists()
	return !exists.Certain() && slices.ContainsFunc(holders, func(other *model.Holder) bool {
		return other.Resource.Type() == h.Resource.Type() && other.Keyed().Possible() && !other.Keyed().Overlaps(exists)
	})
}
