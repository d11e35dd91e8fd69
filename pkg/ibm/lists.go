package ibm

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	kp "github.com/IBM/keyprotect-go-client"

	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

// Registration is a resource that a key protects, as its service has told the KMS.
type Registration struct {
	ResourceCRN string
	// PreventsDeletion is set if the resource is under retention, so that not
	// even a forced deletion of the key succeeds.
	PreventsDeletion bool
}

// Registrations lists the resources that a key protects. The error is
// ErrNotFound only if the KMS says that the instance has no such key.
func (c *Client) Registrations(ctx context.Context, in Instance, keyID string) ([]Registration, error) {
	if !IsUUID(keyID) {
		return nil, errors.New("registrations can be looked up only by a key ID")
	}
	in.GUID, keyID = strings.ToLower(in.GUID), strings.ToLower(keyID)
	found, err := remember(ctx, &c.registrations, keyRef{in.GUID, keyID}, func() ([]Registration, error) {
		return allOffsets(func(r Registration) string { return r.ResourceCRN }, func(offset int) ([]Registration, error) {
			return c.fetchRegistrationPage(ctx, in, keyID, offset)
		})
	})
	return slices.Clone(found), err
}

func (c *Client) fetchRegistrationPage(ctx context.Context, in Instance, keyID string, offset int) ([]Registration, error) {
	sdk, x, err := c.kms(ctx, in)
	if err != nil {
		return nil, err
	}
	askForPage(x, offset, func(r kp.Registration) bool { return r.ResourceCrn == "" })
	page, err := sdk.ListRegistrations(ctx, keyID, "")
	switch {
	case x.Reply.Status == http.StatusNotFound && isKeyError(x.Reply.Body, "KEY_NOT_FOUND_ERR"):
		return nil, ErrNotFound
	case err != nil:
		return nil, c.unanswered(x, c.keyNeed(in))
	}
	var found []Registration
	for _, r := range page.Registrations {
		found = append(found, Registration{ResourceCRN: r.ResourceCrn, PreventsDeletion: r.PreventKeyDeletion})
	}
	return found, nil
}

// KeyRings lists the names of an instance's key rings. The KMS answers only to
// the Reader role on the whole instance, so a ring that is not listed does not exist.
func (c *Client) KeyRings(ctx context.Context, in Instance) ([]string, error) {
	in.GUID = strings.ToLower(in.GUID)
	names, err := remember(ctx, &c.keyRings, in.GUID, func() ([]string, error) {
		names, err := allOffsets(func(name string) string { return name }, func(offset int) ([]string, error) {
			return c.fetchKeyRingPage(ctx, in, offset)
		})
		if err == nil && len(names) == 0 {
			// Every instance has the default ring.
			return nil, transport.KMS.Malformed()
		}
		return names, err
	})
	return slices.Clone(names), err
}

func (c *Client) fetchKeyRingPage(ctx context.Context, in Instance, offset int) ([]string, error) {
	sdk, x, err := c.kms(ctx, in)
	if err != nil {
		return nil, err
	}
	askForPage(x, offset, func(ring kp.KeyRing) bool { return ring.ID == "" })
	page, err := sdk.GetKeyRings(ctx)
	if err != nil {
		return nil, c.unanswered(x, c.keyNeed(in))
	}
	var names []string
	for _, ring := range page.KeyRings {
		names = append(names, ring.ID)
	}
	return names, nil
}

// askForPage adds paging to a call for which the SDK has none, and accepts only a list of complete items.
func askForPage[T any](x *transport.Exchange, offset int, isIncomplete func(T) bool) {
	send := x.Send
	x.Send = func(req transport.Request) (transport.Reply, error) {
		paged := *req.URL
		paged.RawQuery = "limit=" + strconv.Itoa(kmsPageSize) + "&offset=" + strconv.Itoa(offset)
		req.URL = &paged
		return send(req)
	}
	x.Accept = func(body []byte) bool {
		items, ok := readCollection[T](body)
		return ok && !slices.ContainsFunc(items, isIncomplete)
	}
}
