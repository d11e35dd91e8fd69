package ibm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/IBM/go-sdk-core/v5/core"
	rc "github.com/IBM/platform-services-go-sdk/resourcecontrollerv2"

	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

const (
	instancePageSize = 100
	// keyProtectCatalogID is Key Protect's resource_id.
	keyProtectCatalogID = "ee41347f-b18e-4ca6-bf80-b5467c63f9a6"
)

// Instance is a service instance, of a KMS or of anything else.
type Instance struct {
	GUID, Name string
	// CRN gives the service, the region and the account.
	CRN             CRN
	ResourceGroupID string
	// State is "active" for a usable instance. A deleted one can linger as
	// "pending_reclamation" or "removed".
	State string
	// AllowedNetwork is "private-only", "public-and-private" or empty. It is the
	// choice made at creation, which a later policy can change.
	AllowedNetwork                  string
	PublicEndpoint, PrivateEndpoint string
}

// Instance looks up an instance. The error is ErrNotFound only if the Resource
// Controller says that there is none.
func (c *Client) Instance(ctx context.Context, guid string) (Instance, error) {
	if !IsUUID(guid) {
		return Instance{}, errors.New("only an instance GUID can be looked up")
	}
	guid = strings.ToLower(guid)
	return remember(ctx, &c.instances, guid, func() (Instance, error) { return c.fetchInstance(ctx, guid) })
}

// InstancesNamed lists the instances of any service that have exactly this
// name. It lacks those that the credentials may not view, and deleted ones.
func (c *Client) InstancesNamed(ctx context.Context, name string) ([]Instance, error) {
	if name == "" {
		return nil, errors.New("an instance cannot be looked up by an empty name")
	}
	found, err := remember(ctx, &c.namedInstances, name, func() ([]Instance, error) {
		return allPages(transport.ResourceController, func(start string) ([]Instance, string, error) {
			return c.fetchInstancePage(ctx, name, start)
		})
	})
	return slices.Clone(found), err
}

func (c *Client) controller(x *transport.Exchange) (*rc.ResourceControllerV2, error) {
	sdk, err := rc.NewResourceControllerV2(&rc.ResourceControllerV2Options{URL: c.endpoints.controller, Authenticator: &core.NoAuthAuthenticator{}})
	if err != nil {
		return nil, err
	}
	sdk.Service.SetHTTPClient(x.Client())
	return sdk, nil
}

func (c *Client) fetchInstance(ctx context.Context, guid string) (Instance, error) {
	x := c.exchange(ctx, transport.ResourceController, guid)
	sdk, err := c.controller(x)
	if err != nil {
		return Instance{}, err
	}
	raw, _, err := sdk.GetResourceInstanceWithContext(ctx, sdk.NewGetResourceInstanceOptions(guid))
	if gone := x.Reply.Status == http.StatusNotFound || x.Reply.Status == http.StatusGone; gone && isControllerError(x.Reply) {
		return Instance{}, ErrNotFound
	}
	if err != nil || raw == nil {
		return Instance{}, c.unanswered(x, "the Viewer role on the instance, in the account that owns it")
	}
	in, ok := decodeInstance(raw)
	if !ok || in.GUID != guid {
		return Instance{}, x.Service.Malformed()
	}
	return in, nil
}

// isControllerError tells the Resource Controller's own error from that of a
// gateway before it, which may be JSON too.
func isControllerError(reply transport.Reply) bool {
	var body struct {
		Status      int    `json:"status_code"`
		Code        string `json:"error_code"`
		Transaction string `json:"transaction_id"`
	}
	return json.Unmarshal(reply.Body, &body) == nil &&
		(body.Status == reply.Status && body.Transaction != "" || strings.HasPrefix(body.Code, "RC-"))
}

func (c *Client) fetchInstancePage(ctx context.Context, name, start string) ([]Instance, string, error) {
	x := c.exchange(ctx, transport.ResourceController, "")
	sdk, err := c.controller(x)
	if err != nil {
		return nil, "", err
	}
	options := sdk.NewListResourceInstancesOptions().SetName(name).SetLimit(instancePageSize)
	if start != "" {
		options.SetStart(start)
	}
	page, _, err := sdk.ListResourceInstancesWithContext(ctx, options)
	if err != nil || page == nil {
		return nil, "", c.unanswered(x, "the Viewer role on the instance")
	}
	next, err := page.GetNextStart()
	lostCursor := orZero(page.NextURL) != "" && (err != nil || orZero(next) == "")
	saysEmpty := page.RowsCount != nil && *page.RowsCount == 0
	if lostCursor || page.Resources == nil && !saysEmpty {
		return nil, "", x.Service.Malformed()
	}

	var found []Instance
	for _, raw := range page.Resources {
		if raw.Name != nil && *raw.Name != name {
			continue
		}
		in, ok := decodeInstance(&raw)
		if !ok || in.Name != name {
			return nil, "", x.Service.Malformed()
		}
		c.instances.Prime(in.GUID, in)
		found = append(found, in)
	}
	return found, orZero(next), nil
}

// decodeInstance fails if the reply does not say which instance it is, of what
// service, and in what state.
func decodeInstance(raw *rc.ResourceInstance) (Instance, bool) {
	crn, ok := ParseCRN(cmp.Or(orZero(raw.CRN), orZero(raw.ID)))
	if !ok {
		crn = CRN{Cloud: "bluemix", CloudType: "public"}
		if orZero(raw.ResourceID) == keyProtectCatalogID {
			crn.Service = KeyProtect
		} else if IsKMS(orZero(raw.SubType)) {
			crn.Service = *raw.SubType
		}
	}
	guid := strings.ToLower(cmp.Or(orZero(raw.GUID), crn.Instance))
	crn.Instance = cmp.Or(crn.Instance, guid)
	crn.Region = cmp.Or(crn.Region, orZero(raw.RegionID))
	if account := orZero(raw.AccountID); crn.Scope == "" && account != "" {
		crn.Scope = "a/" + account
	}

	urls, _ := raw.Extensions["endpoints"].(map[string]any)
	in := Instance{GUID: guid, Name: orZero(raw.Name), CRN: crn, ResourceGroupID: orZero(raw.ResourceGroupID), State: orZero(raw.State)}
	in.AllowedNetwork, _ = raw.Parameters["allowed_network"].(string)
	in.PublicEndpoint, _ = urls["public"].(string)
	in.PrivateEndpoint, _ = urls["private"].(string)
	consistent := !IsKMS(crn.Service) || strings.EqualFold(crn.Instance, guid)
	return in, guid != "" && crn.Service != "" && in.State != "" && consistent
}
