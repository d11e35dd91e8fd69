package verify

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// defaultRing is in every instance.
const defaultRing = "default"

// ringTarget is a ring that a new key needs, and that its root does not create.
type ringTarget struct {
	model    *model.Model
	name     *model.Candidate
	instance *model.Instance
	// unanswered says why the instance's rings could not be listed, if so.
	unanswered string
}

// ringsToFind lists the rings that must exist already. A module that was not read may create any.
func ringsToFind(models []*model.Model) []*ringTarget {
	var targets []*ringTarget
	for _, m := range models {
		rings := m.IndexRings()
		for _, u := range m.Uses {
			instances := u.Instance.Given()
			if u.RingOfNewKey() == nil || len(instances) != 1 || instances[0].Instance == nil || !m.Complete ||
				slices.ContainsFunc(m.Hidden, func(call model.HiddenCall) bool {
					return call.GetsKMSValue || u.Resource.DependsOnCall(call.UnreadCall)
				}) {
				continue
			}
			for _, name := range u.RingOfNewKey().Given() {
				in := instances[0].Instance
				if name.Verdict == model.Fits && hclscan.IsLiteral(name.Text) && name.Text != defaultRing && !rings.MayCreate(name.Text, in) {
					targets = append(targets, &ringTarget{model: m, name: name, instance: in})
				}
			}
		}
	}
	return targets
}

// rings looks for each ring whose instance has been found.
func (v *verifier) rings(targets []*ringTarget) {
	each(targets, func(t *ringTarget) {
		in, reachable := v.found[t.instance]
		if !reachable {
			return
		}
		names, err := v.client.KeyRings(v.ctx, in)
		if err != nil {
			t.unanswered = v.reason(err)
		}
		t.name.IsMissingRing = err == nil && !slices.Contains(names, t.name.Text)
	})
	for _, t := range targets {
		if t.unanswered != "" {
			why := model.Reason{Kind: model.NotVerified, Detail: "the key ring was not verified in IBM Cloud: " + t.unanswered}
			t.model.Unread = append(t.model.Unread, why.At(t.name.Argument.Use.Address, t.name.Name(), t.name.Trace.Place))
		}
	}
}
