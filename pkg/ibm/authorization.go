package ibm

import (
	"cmp"
	"context"
	"errors"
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
	Roles []string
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

	options := sdk.NewListPoliciesOptions(account).SetType(pm.ListPoliciesOptionsTypeAuthorizationConst).SetLimit(policyPageSize)
	if start != "" {
		options.SetStart(start)
	}
	page, _, err := sdk.ListPoliciesWithContext(ctx, options)
	if err != nil || page == nil || page.Policies == nil {
		return nil, "", c.unanswered(x, "the Viewer role on the KMS, in the account that owns it")
	}
	var found []Authorization
	for _, policy := range page.Policies {
		found = append(found, decodePolicy(policy)...)
	}
	return found, orZero(orZero(page.Next).Start), nil
}

// decodePolicy gives one authorization for each pair of subject and resource.
func decodePolicy(policy pm.PolicyTemplateMetaData) []Authorization {
	if !absentOr(policy.State, "active") || !absentOr(policy.Type, pm.ListPoliciesOptionsTypeAuthorizationConst) {
		return nil
	}
	var roles []string
	for _, role := range policy.Roles {
		roles = append(roles, roleName(role))
	}
	var found []Authorization
	for _, subject := range policy.Subjects {
		for _, resource := range policy.Resources {
			a := Authorization{ID: orZero(policy.ID), Subject: map[string]string{}, Resource: map[string]string{}, Roles: roles}
			for _, attr := range subject.Attributes {
				a.Subject[orZero(attr.Name)] = attributeValue(attr.Value, nil)
			}
			for _, attr := range resource.Attributes {
				a.Resource[orZero(attr.Name)] = attributeValue(attr.Value, attr.Operator)
			}
			found = append(found, a)
		}
	}
	return found
}

func absentOr(field *string, want string) bool { return cmp.Or(orZero(field), want) == want }

func attributeValue(value, operator *string) string {
	if !absentOr(operator, "stringEquals") || strings.ContainsAny(orZero(value), "*?") {
		return "*"
	}
	return orZero(value)
}

// roleName goes by the ID of a built-in role, since a display name can be
// absent or translated.
func roleName(role pm.PolicyRole) string {
	crn, ok := ParseCRN(orZero(role.RoleID))
	switch {
	case !ok || crn.ResourceType == "customRole":
		return cmp.Or(orZero(role.DisplayName), orZero(role.RoleID))
	case crn.Resource == "AuthorizationDelegator":
		return "Authorization Delegator"
	}
	return crn.Resource
}
