package rules

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var keyRotation = definition{
	name:         "key-rotation",
	severity:     finding.Warning,
	offByDefault: true,
	surveys:      true,
	run:          checkKeyRotation,
}

func checkKeyRotation(p *pass) {
	if p.model.Survey == nil {
		return
	}
	for _, profile := range p.model.Survey.Keys {
		key, rotation := profile.Key(), profile.Code.Rotation
		encrypts := slices.ContainsFunc(profile.Uses, func(u *model.Use) bool { return u.Consumer.Encrypts })
		if !key.IsManaged() || !encrypts || profile.Standard != model.No || rotation.On != model.No || rotation.Basis == model.Imported {
			continue
		}
		n := note{
			message: key.Label + " has no rotation policy, and neither has its instance",
			effect:  "the same key material wraps the data until somebody rotates the key by hand",
			advice:  "add an ibm_kms_key_policies for the key, with rotation { interval_month = 3 }; rotation keeps the key's ID and its data",
		}
		address, _ := key.Resource.DescribedCall()
		if address == "" {
			address = key.Resource.Block()
		}
		if rotation.Basis == model.KeyPolicy {
			n.message = "the rotation of " + key.Label + " is switched off"
			n.advice = "set enabled = true in the rotation block of " + rotation.Policy
		}
		p.reportBlock(&model.Use{Resource: key.Resource, Address: address}, n)
	}
}
