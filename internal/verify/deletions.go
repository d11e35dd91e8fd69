package verify

import (
	"cmp"
	"errors"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// deletion asks what stands in the way of a plan's deletion. The answers
// replace what the plan recorded, which may be older.
func (v *verifier) deletion(d *model.Deletion, others []*model.Deletion) {
	in, reachable := v.found[d.Instance]
	if !reachable {
		// The plan's own refresh found the instance, so not finding it is no answer.
		d.Cloud.Reason = cmp.Or(d.Instance.Cloud.Reason, "the credentials find no active instance "+d.Instance.ID)
		return
	}
	var err error
	if d.Key != nil {
		err = v.keyDeletion(d, in)
	} else {
		err = v.instanceDeletion(d, in, others)
	}
	if d.Cloud.Answered = err == nil; err != nil {
		d.Cloud.Reason = v.reason(err)
	}
}

func (v *verifier) keyDeletion(d *model.Deletion, in ibm.Instance) error {
	key, err := v.client.Key(v.ctx, in, d.Key.ID)
	switch {
	case errors.Is(err, ibm.ErrNotFound), err == nil && key.State == ibm.KeyDestroyed:
		// Nothing more can be lost.
		d.Guard, d.Registrations, d.RegistrationsKnown = model.Unguarded, nil, true
		return nil
	case err != nil:
		return err
	case key.DualAuthorization && !key.SetForDeletion:
		d.Guard = model.AwaitsConsent
	default:
		d.Guard = model.Unguarded
	}
	if key.Standard {
		d.RegistrationsKnown = true
		return nil
	}
	registrations, err := v.client.Registrations(v.ctx, in, d.Key.ID)
	if err == nil {
		d.Registrations, d.RegistrationsKnown = registrations, true
	}
	return err
}

// instanceDeletion only adds to the plan's keys, since the list leaves out those granted one by one.
func (v *verifier) instanceDeletion(d *model.Deletion, in ibm.Instance, others []*model.Deletion) error {
	keys, err := v.client.Keys(v.ctx, in)
	deleted := map[string]bool{}
	for _, other := range others {
		deleted[other.Entity().ID] = true
	}
	for _, key := range keys {
		if !deleted[key.ID] && d.RemainingKeys[key.ID] == "" && key.State != ibm.KeyDestroyed && ibm.IsUUID(key.ID) {
			d.RemainingKeys[key.ID] = "key " + key.ID
		}
	}
	return err
}
