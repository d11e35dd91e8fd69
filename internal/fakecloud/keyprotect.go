package fakecloud

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"
)

// KeyState is a key's state, numbered as on the wire.
type KeyState int

// The states that a real key can have.
const (
	Active   KeyState = 1
	Disabled KeyState = 2
	Expired  KeyState = 3
	Deleted  KeyState = 5
)

// Key is a key's metadata. The zero value is an active root key.
type Key struct {
	ID, Name, Ring string
	Aliases        []string
	Standard       bool
	State          KeyState
	Expires        time.Time
	// DualAuth asks for two users to delete it. SetForDeletionUntil is when the first one's consent lapses.
	DualAuth            bool
	SetForDeletionUntil time.Time
	Registrations       []Registration
	// CRN is set by AddKey.
	CRN string
}

// Registration is a resource that a key protects.
type Registration struct {
	CRN                string
	PreventKeyDeletion bool
}

// AddKey fills in the key's defaults, stores it in an instance and returns it.
func (c *Cloud) AddKey(in Instance, key Key) Key {
	c.mu.Lock()
	defer c.mu.Unlock()
	key.ID = cmp.Or(key.ID, c.newID())
	key.Name = cmp.Or(key.Name, "key-"+key.ID)
	key.Ring = cmp.Or(key.Ring, "default")
	key.State = cmp.Or(key.State, Active)
	key.CRN = strings.TrimSuffix(in.CRN(), ":") + "key:" + key.ID
	c.keys[in.GUID] = append(c.keys[in.GUID], key)
	return key
}

// readableKeys fails alike for every cause, as Key Protect does.
func (c *Cloud) readableKeys(r *http.Request) ([]Key, bool) {
	guid := r.Header.Get("Bluemix-Instance")
	in, ok := c.instance(guid)
	ok = ok && in.GUID == guid && in.isKMS() && in.State == "active" && !in.NoReader && in.AllowedNetwork != "private-only"
	return c.keys[guid], ok && c.authorized(r)
}

func (c *Cloud) getKey(r *http.Request) (int, object) {
	return c.withKey(r, func(key Key) object { return collection("key", key.wire()) })
}

func (c *Cloud) listRegistrations(r *http.Request) (int, object) {
	return c.withKey(r, func(key Key) object {
		var all []object
		for _, registration := range key.Registrations {
			all = append(all, object{"keyId": key.ID, "resourceCrn": registration.CRN, "preventKeyDeletion": registration.PreventKeyDeletion})
		}
		return collectionPage(r, "registration", all, 200)
	})
}

func (c *Cloud) withKey(r *http.Request, reply func(Key) object) (int, object) {
	keys, ok := c.readableKeys(r)
	if !ok {
		return keyUnauthorized()
	}
	id := r.PathValue("id")
	for _, key := range keys {
		if key.ID == id || slices.Contains(key.Aliases, id) {
			return http.StatusOK, reply(key)
		}
	}
	return http.StatusNotFound, collection("error", object{
		"errorMsg": "Not Found: Key could not be retrieved.",
		"reasons":  []object{{"code": "KEY_NOT_FOUND_ERR", "message": "Key does not exist", "status": http.StatusNotFound}},
	})
}

func (c *Cloud) listKeys(r *http.Request) (int, object) {
	keys, ok := c.readableKeys(r)
	if !ok {
		return keyUnauthorized()
	}
	var all []object
	for _, key := range keys {
		if key.State != Deleted {
			all = append(all, key.wire())
		}
	}
	return http.StatusOK, collectionPage(r, "key", all, 200)
}

func (c *Cloud) listKeyRings(r *http.Request) (int, object) {
	keys, ok := c.readableKeys(r)
	if !ok {
		return keyUnauthorized()
	}
	in, _ := c.instance(r.Header.Get("Bluemix-Instance"))
	names := append([]string{"default"}, in.Rings...)
	for _, key := range keys {
		names = append(names, key.Ring)
	}
	slices.Sort(names)
	var all []object
	for _, name := range slices.Compact(names) {
		all = append(all, object{"id": name})
	}
	return http.StatusOK, collectionPage(r, "key_ring", all, 51)
}

func collectionPage(r *http.Request, kind string, all []object, defaultLimit int) object {
	items, _ := page(all, r.FormValue("offset"), r.FormValue("limit"), defaultLimit, 5000)
	return collection(kind, items...)
}

func keyUnauthorized() (int, object) {
	return http.StatusUnauthorized, collection("error", object{"errorMsg": "Unauthorized: The user does not have access to the specified resource"})
}

// collection wraps items. An empty one has no resources field.
func collection(kind string, items ...object) object {
	body := object{"metadata": object{"collectionType": "application/vnd.ibm.kms." + kind + "+json", "collectionTotal": len(items)}}
	if len(items) > 0 {
		body["resources"] = items
	}
	return body
}

func (key Key) wire() object {
	body := object{
		"type":        "application/vnd.ibm.kms.key+json",
		"id":          key.ID,
		"name":        key.Name,
		"crn":         key.CRN,
		"keyRingID":   key.Ring,
		"state":       key.State,
		"extractable": key.Standard,
		"deleted":     key.State == Deleted,
	}
	dualAuth := object{"enabled": key.DualAuth}
	if until := key.SetForDeletionUntil; !until.IsZero() {
		dualAuth["keySetForDeletion"], dualAuth["authExpiration"] = true, until.UTC().Format(time.RFC3339)
	}
	body["dualAuthDelete"] = dualAuth
	if len(key.Aliases) > 0 {
		body["aliases"] = key.Aliases
	}
	if !key.Expires.IsZero() {
		body["expirationDate"] = key.Expires.UTC().Format(time.RFC3339)
	}
	return body
}
