package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

func (v *verifier) key(key *model.Key) {
	in, reachable := v.found[key.Instance]
	if !reachable {
		key.Cloud.Reason = key.Instance.Cloud.Reason
		return
	}
	var found ibm.Key
	var err error
	switch alias := literal(key.Alias); {
	case key.IsNamed():
		found, err = v.client.Key(v.ctx, in, key.ID)
	case ibm.IsAlias(alias) || ibm.IsUUID(alias):
		found, err = v.client.Key(v.ctx, in, alias)
	default:
		found, err = v.keyByName(key, in)
	}
	switch {
	case errors.Is(err, ibm.ErrNotFound):
		key.Cloud.Answered, key.Missing = true, "does not exist in "+key.Instance.Label
	case err != nil:
		key.Cloud.Reason = v.reason(err)
	default:
		v.learnKey(key, found, in)
	}
}

func (v *verifier) keyByName(key *model.Key, in ibm.Instance) (ibm.Key, error) {
	name := literal(key.Name)
	if name == "" {
		return ibm.Key{}, fmt.Errorf("which key %s finds is not known", key.Label)
	}
	named, err := v.keysNamed(in, name)
	switch {
	case err != nil:
		return ibm.Key{}, err
	case len(named) == 0:
		return ibm.Key{}, fmt.Errorf("no key that the credentials may list has the name that %s looks for; a list leaves out keys granted one by one", key.Label)
	case len(named) > 1:
		return ibm.Key{}, fmt.Errorf("the name that %s looks for is ambiguous: %d keys have it; look the key up by key_id or alias", key.Label, len(named))
	}
	return named[0], nil
}

func (v *verifier) keysNamed(in ibm.Instance, name string) ([]ibm.Key, error) {
	all, err := v.client.Keys(v.ctx, in)
	return slices.DeleteFunc(slices.Clone(all), func(key ibm.Key) bool { return key.Name != name || key.State == ibm.KeyDestroyed }), err
}

func (v *verifier) learnKey(key *model.Key, found ibm.Key, in ibm.Instance) {
	key.Cloud.Answered, key.Presumed, key.ID = true, false, cmp.Or(strings.ToLower(found.ID), key.ID)
	key.Found = &found
	expires := !found.Expires.IsZero()
	switch {
	case found.State != ibm.KeyActive:
		key.Inactive = found.State.String()
	case expires && found.Expires.Before(time.Now()):
		// The state follows the date by up to an hour.
		key.Inactive = ibm.KeyDeactivated.String()
	}
	if found.State == ibm.KeyDestroyed {
		return
	}
	key.Standard, key.Expires = model.Known(strconv.FormatBool(found.Standard)), nil
	if expires {
		key.Expires = model.Known(found.Expires.Format(time.RFC3339))
	}
	overwrite(&key.Ring, found.Ring)
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.homes[key.ID] = in
}

// explainMissing adds what a key that was not found may have been meant as.
func (v *verifier) explainMissing(key *model.Key) {
	if key.Missing == "" {
		return
	}
	if home, seen := v.homes[key.ID]; seen {
		key.Missing += ": it is a key of another instance, " + home.GUID
		return
	}
	if alias := literal(key.Alias); alias != "" {
		// The finding stands whether or not the list can be had.
		if named, _ := v.keysNamed(v.found[key.Instance], alias); len(named) > 0 && ibm.IsUUID(named[0].ID) {
			key.Missing += ": the value is a key's name, not an alias; that key's ID is " + named[0].ID
		}
	}
}
