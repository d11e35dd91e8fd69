package ibm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	kp "github.com/IBM/keyprotect-go-client"

	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

// KeyState is a stage in a key's life. Only an active key can wrap.
type KeyState int

// The states, numbered as in Key Protect's API.
const (
	KeyPreActive   KeyState = 0
	KeyActive      KeyState = 1
	KeySuspended   KeyState = 2
	KeyDeactivated KeyState = 3
	KeyDestroyed   KeyState = 5
)

func (s KeyState) String() string {
	switch s {
	case KeyPreActive:
		return "pre-active"
	case KeyActive:
		return "active"
	case KeySuspended:
		return "disabled"
	case KeyDeactivated:
		return "expired"
	case KeyDestroyed:
		return "deleted"
	}
	return fmt.Sprintf("state %d", int(s))
}

// Key is a key's metadata. Of a destroyed key, only the state may be known.
type Key struct {
	ID, Name, Ring string
	Aliases        []string
	// Standard is false for a root key.
	Standard bool
	State    KeyState
	// Expires is zero for a key that does not expire.
	Expires time.Time
	// DualAuthorization is set if it takes two users to delete the key, and
	// SetForDeletion if the first has agreed, and that has not lapsed.
	DualAuthorization, SetForDeletion bool
}

type keyRef struct{ instance, idOrAlias string }

// Key looks up a key's metadata, never its material. The error is ErrNotFound
// only if the KMS says that the instance has no such key.
func (c *Client) Key(ctx context.Context, in Instance, idOrAlias string) (Key, error) {
	// The SDK pastes this into the URL, where "#" or "?" would turn the call
	// into the one that returns key material.
	if IsUUID(idOrAlias) {
		idOrAlias = strings.ToLower(idOrAlias)
	} else if !IsAlias(idOrAlias) {
		return Key{}, errors.New("only a key ID or an alias can be looked up")
	}
	in.GUID = strings.ToLower(in.GUID)
	return remember(ctx, &c.keys, keyRef{in.GUID, idOrAlias}, func() (Key, error) { return c.fetchKey(ctx, in, idOrAlias) })
}

// Keys lists the metadata of an instance's keys. It lacks deleted keys and
// those granted one by one, so it cannot prove that a key is absent.
func (c *Client) Keys(ctx context.Context, in Instance) ([]Key, error) {
	in.GUID = strings.ToLower(in.GUID)
	keys, err := remember(ctx, &c.keyLists, in.GUID, func() ([]Key, error) {
		return allOffsets(func(key Key) string { return key.ID }, func(offset int) ([]Key, error) { return c.fetchKeyPage(ctx, in, offset) })
	})
	return slices.Clone(keys), err
}

// kms prepares one call to an instance's key API.
func (c *Client) kms(ctx context.Context, in Instance) (*kp.Client, *transport.Exchange, error) {
	if !IsUUID(in.GUID) || in.CRN.Service != "" && !IsKMS(in.CRN.Service) {
		return nil, nil, errors.New("keys can be looked up only in a Key Protect or Hyper Protect instance")
	}
	base, err := c.endpoints.forInstance(in)
	if err != nil {
		return nil, nil, err
	}
	x := c.exchange(ctx, transport.KMS, in.GUID)
	// The exchange replaces the placeholder, which keeps the SDK from logging in.
	sdk, err := kp.New(kp.ClientConfig{BaseURL: base, TokenURL: c.endpoints.iam, InstanceID: in.GUID, Authorization: "placeholder"}, x)
	if err != nil {
		return nil, nil, err
	}
	// The SDK's limit would include the wait for a slot.
	sdk.HttpClient.Timeout = 0
	return sdk, x, nil
}

func (c *Client) fetchKey(ctx context.Context, in Instance, idOrAlias string) (Key, error) {
	sdk, x, err := c.kms(ctx, in)
	if err != nil {
		return Key{}, err
	}
	var fields []keyFields
	x.Accept = func(body []byte) (ok bool) {
		fields, ok = readKeyFields(body)
		return ok && len(fields) == 1
	}
	var askedID string
	if IsUUID(idOrAlias) {
		askedID = idOrAlias
	}

	raw, err := sdk.GetKeyMetadata(ctx, idOrAlias)
	switch {
	case x.Reply.Status == http.StatusNotFound && isKeyError(x.Reply.Body, "KEY_NOT_FOUND_ERR"):
		return Key{}, ErrNotFound
	case x.Reply.Status == http.StatusGone && isKeyError(x.Reply.Body, "KEY_DELETED_ERR"):
		return Key{ID: askedID, State: KeyDestroyed}, nil
	case err != nil:
		return Key{}, c.unanswered(x, c.keyNeed(in))
	}
	raw.ID = cmp.Or(raw.ID, askedID)
	key, ok := decodeKey(raw, fields[0], in)
	if !ok || askedID != "" && key.ID != askedID {
		return Key{}, x.Service.Malformed()
	}
	c.primeKey(in, key)
	return key, nil
}

func (c *Client) fetchKeyPage(ctx context.Context, in Instance, offset int) ([]Key, error) {
	sdk, x, err := c.kms(ctx, in)
	if err != nil {
		return nil, err
	}
	var fields []keyFields
	x.Accept = func(body []byte) (ok bool) {
		fields, ok = readKeyFields(body)
		return ok
	}
	page, err := sdk.GetKeys(ctx, kmsPageSize, offset)
	if err != nil {
		return nil, c.unanswered(x, c.keyNeed(in))
	}
	keys := make([]Key, 0, len(page.Keys))
	for i, raw := range page.Keys {
		key, ok := decodeKey(&raw, fields[i], in)
		if !ok {
			return nil, x.Service.Malformed()
		}
		c.primeKey(in, key)
		keys = append(keys, key)
	}
	return keys, nil
}

// primeKey saves a request for each other name of a key.
func (c *Client) primeKey(in Instance, key Key) {
	c.keys.Prime(keyRef{in.GUID, key.ID}, key)
	for _, alias := range key.Aliases {
		c.keys.Prime(keyRef{in.GUID, alias}, key)
	}
}

// keyNeed names the network too, since the wrong one draws the same 401 as a
// missing role.
func (c *Client) keyNeed(in Instance) string {
	if in.AllowedNetwork == "private-only" && c.endpoints.visibility == visibilityPublic {
		return "the Reader role and, as the instance is private-only, IBM Cloud's private network with IC_VISIBILITY=private"
	}
	return "the Reader role on the instance, from a network that it allows"
}

// keyFields are those that the SDK lacks, or takes for zero when they are
// absent: without them, any key would pass for a pre-active root key.
type keyFields struct {
	State       *KeyState `json:"state"`
	Extractable *bool     `json:"extractable"`
	Deleted     bool      `json:"deleted"`
	DualAuth    struct {
		Enabled        bool       `json:"enabled"`
		SetForDeletion bool       `json:"keySetForDeletion"`
		Expires        *time.Time `json:"authExpiration"`
	} `json:"dualAuthDelete"`
}

func (f keyFields) isIncomplete() bool {
	destroyed := f.Deleted || orZero(f.State) == KeyDestroyed
	return !destroyed && (f.State == nil || f.Extractable == nil || *f.State < KeyPreActive || *f.State > KeyDeactivated)
}

func readKeyFields(body []byte) ([]keyFields, bool) {
	keys, ok := readCollection[keyFields](body)
	return keys, ok && !slices.ContainsFunc(keys, keyFields.isIncomplete)
}

// readCollection reads the items of a reply, and tells an empty list from JSON of another kind.
func readCollection[T any](body []byte) ([]T, bool) {
	var reply struct {
		Metadata *struct {
			Total int `json:"collectionTotal"`
		} `json:"metadata"`
		Resources []T `json:"resources"`
	}
	if json.Unmarshal(body, &reply) != nil {
		return nil, false
	}
	// An empty list has no resources field.
	return reply.Resources, reply.Resources != nil || reply.Metadata != nil && reply.Metadata.Total == 0
}

// isKeyError reports whether body is an error of the KMS itself that gives the
// reason code, or no reason at all.
func isKeyError(body []byte, code string) bool {
	type reason struct {
		Code string `json:"code"`
	}
	var reply struct {
		Resources []struct {
			Reasons []reason `json:"reasons"`
		} `json:"resources"`
	}
	if json.Unmarshal(body, &reply) != nil || len(reply.Resources) == 0 {
		return false
	}
	reasons := reply.Resources[0].Reasons
	return len(reasons) == 0 || slices.Contains(reasons, reason{code}) || slices.Contains(reasons, reason{})
}

// decodeKey fails for a key without an ID, or of another instance.
func decodeKey(raw *kp.Key, fields keyFields, in Instance) (Key, bool) {
	key := Key{
		ID:       strings.ToLower(raw.ID),
		Name:     raw.Name,
		Ring:     raw.KeyRingID,
		Aliases:  raw.Aliases,
		Standard: raw.Extractable,
		State:    KeyState(raw.State),
		Expires:  orZero(raw.Expiration),

		DualAuthorization: fields.DualAuth.Enabled,
		SetForDeletion:    fields.DualAuth.SetForDeletion && !reached(orZero(fields.DualAuth.Expires), time.Now()),
	}
	if orZero(raw.Deleted) {
		key.State = KeyDestroyed
	}
	crn, _ := ParseCRN(raw.CRN)
	return key, key.ID != "" && (crn.Instance == "" || strings.EqualFold(crn.Instance, in.GUID))
}
