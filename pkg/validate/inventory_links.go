package validate

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/link"
)

// joinLinkedKeys relates each key that came through a remote state to the root that
// creates it, if the run covers both: there it is in use, and here its settings are known.
func joinLinkedKeys(keys []Key) {
	made := map[string]*Key{}
	for i, key := range keys {
		if key.Managed {
			made[link.LabelIn(key.Key, link.Label(key.Root, key.Environment))] = &keys[i]
		}
	}
	readers := map[*Key][]*Key{}
	for i := range keys {
		if key, origin := &keys[i], made[keys[i].Key]; origin != nil && !key.Managed {
			readers[origin] = append(readers[origin], key)
			// A policy counts for all the roots, whichever sets it.
			if key.Rotation.Enabled == Yes {
				origin.Rotation = key.Rotation
			}
			if key.DualAuthorization.Enabled == Yes {
				origin.DualAuthorization = key.DualAuthorization
			}
		}
	}
	for origin, copies := range readers {
		var roots []string
		for _, key := range copies {
			roots = append(roots, link.Label(key.Root, key.Environment))
			key.Name, key.Standard, key.ForceDelete, key.PreventDestroy = origin.Name, origin.Standard, origin.ForceDelete, origin.PreventDestroy
			key.Rotation, key.DualAuthorization = origin.Rotation, origin.DualAuthorization
		}
		slices.Sort(roots)
		origin.Usage, origin.Detail = Used, "used through its remote state by "+listOf(roots)
	}
}
