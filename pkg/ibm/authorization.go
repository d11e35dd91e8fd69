package ibm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/IBM/go-sdk-core/v5/core"
	pm "github.com/IBM/platform-services-go-sdk/iampolicymanagementv1"

	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

const policyPageSize = 100

// Authorization is a policy that lets one service use another.
type Authorization struct {
	ID string
	// Subject and Resource map IAM's attribute names, such as "serviceName" and
	// "serviceInstance", to values. Any test but equality has the value "*".
	Subject, Resource map[string]string
	// Roles are display names, such as "Reader" and "Authorization Delegator".
	// A custom role is given by its CRN.
	Roles []string
	// Conditional is set if the maps do not say all: the policy has a rule or
	// tags, or tests an attribute for more than equality or presence.
	Conditional bool
}

// Authorizations lists an account's active authorizations. IAM silently leaves
// out those that the credentials may not read, so the list cannot prove that
// one is absent.
func (c *Client) Authorizations(ctx context.Context, account string) ([]Authorization, error) {
	if account == "" {
		return nil, errors.New("authorizations cannot be listed without an account ID")
	}
	found, err := remember(ctx, &c.authorizations, account, func() ([]Authorization, error) {
		return allPages(transport.IAM, func(start string) ([]Authorization, string, error) {
			return c.fetchPolicyPage(ctx, account, start)
		})
	})
	return slices.Clone(found), err
}

func (c *Client) fetchPolicyPage(ctx context.Context, account, start string) ([]Authorization, string, error) {
	sdk, err := pm.NewIamPolicyManagementV1(&pm.IamPolicyManagementV1Options{URL: c.endpoints.iam, Authenticator: &core.NoAuthAuthenticator{}})
	if err != nil {
		return nil, "", err
	}
	x := c.exchange(ctx, transport.IAM, account)
	sdk.Service.SetHTTPClient(x.Client())

	options := sdk.NewListV2PoliciesOptions(account).SetType(pm.ListV2PoliciesOptionsTypeAuthorizationConst).SetLimit(policyPageSize)
	if start != "" {
		options.SetStart(start)
	}
	page, _, err := sdk.ListV2PoliciesWithContext(ctx, options)
	if err != nil || page == nil || page.Policies == nil {
		return nil, "", c.unanswered(x, "the Viewer role on the KMS, in the account that owns it")
	}
	var found []Authorization
	for _, policy := range page.Policies {
		if absentOr(policy.State, "active") && absentOr(policy.Type, pm.ListV2PoliciesOptionsTypeAuthorizationConst) {
			found = append(found, decodePolicy(policy))
		}
	}
	return found, orZero(orZero(page.Next).Start), nil
}

func decodePolicy(policy pm.V2PolicyTemplateMetaData) Authorization {
	resource := orZero(policy.Resource)
	a := Authorization{
		ID: orZero(policy.ID), Subject: map[string]string{}, Resource: map[string]string{},
		Conditional: policy.Rule != nil || len(resource.Tags) > 0,
	}
	set := func(side map[string]string, name, operator *string, value string) {
		switch {
		case absentOr(operator, "stringEquals") && !strings.ContainsAny(value, "*?"):
		case orZero(operator) == "stringExists" && value == "true":
			value = "*"
		default:
			value, a.Conditional = "*", true
		}
		side[orZero(name)] = value
	}
	for _, attr := range orZero(policy.Subject).Attributes {
		set(a.Subject, attr.Key, attr.Operator, fmt.Sprint(attr.Value))
	}
	for _, attr := range resource.Attributes {
		set(a.Resource, attr.Key, attr.Operator, fmt.Sprint(attr.Value))
	}
	control, _ := policy.Control.(*pm.ControlResponse)
	for _, role := range orZero(orZero(control).Grant).Roles {
		a.Roles = append(a.Roles, roleName(orZero(role.RoleID)))
	}
	return a
}

func absentOr(field *string, want string) bool { return cmp.Or(orZero(field), want) == want }

// roleName is the display name of a built-in role, and the ID of any other.
func roleName(id string) string {
	crn, ok := ParseCRN(id)
	switch {
	case !ok || crn.ResourceType == "customRole":
		return id
	case crn.Resource == "AuthorizationDelegator":
		return "Authorization Delegator"
	}
	return crn.Resource
}
