package fakecloud

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Policy is a service-to-service authorization.
type Policy struct {
	ID string
	// Subject and Resource hold IAM attributes. Their accountId defaults to
	// Account. The value "*" is served as stringExists, and one with "*" in it as stringMatch.
	Subject, Resource map[string]string
	// Roles are display names; the default is Reader.
	Roles   []string
	Deleted bool
}

// AddPolicy fills in the policy's defaults, stores it and returns it.
func (c *Cloud) AddPolicy(p Policy) Policy {
	c.mu.Lock()
	defer c.mu.Unlock()
	p.ID = cmp.Or(p.ID, c.newID())
	p.Subject, p.Resource = inAccount(p.Subject), inAccount(p.Resource)
	if p.Roles == nil {
		p.Roles = []string{"Reader"}
	}
	c.policies = append(c.policies, p)
	return p
}

func inAccount(attributes map[string]string) map[string]string {
	all := map[string]string{"accountId": Account}
	maps.Copy(all, attributes)
	return all
}

// Token issues an access token, as for IC_IAM_TOKEN. A negative lifetime gives
// one that has expired.
func (c *Cloud) Token(lifetime time.Duration) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.issue(lifetime)
}

// SetTokenLifetime changes the hour for which a login's token is valid.
func (c *Cloud) SetTokenLifetime(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tokenLifetime = d
}

// ExpireTokens makes every token issued so far draw a 401.
func (c *Cloud) ExpireTokens() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.tokens)
}

func (c *Cloud) issue(lifetime time.Duration) string {
	expires := time.Now().Add(lifetime)
	claims := fmt.Sprintf(`{"jti":%q,"exp":%d,"account":{"bss":%q}}`, c.newID(), expires.Unix(), Account)
	encode := base64.RawURLEncoding.EncodeToString
	token := encode([]byte(`{"alg":"RS256"}`)) + "." + encode([]byte(claims)) + "." + encode([]byte("unsigned"))
	c.tokens[token] = expires
	return token
}

func (c *Cloud) valid(token string) bool { return time.Now().Before(c.tokens[token]) }

func (c *Cloud) authorized(r *http.Request) bool {
	token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	return ok && c.valid(token)
}

func iamError(code, message string) (int, object) {
	return http.StatusBadRequest, object{"errorCode": code, "errorMessage": message, "context": object{"requestId": "fake"}}
}

func (c *Cloud) login(r *http.Request) (int, object) {
	form, refresh := r.PostForm, "not_supported"
	switch form.Get("grant_type") {
	case "urn:ibm:params:oauth:grant-type:apikey":
		if form.Get("apikey") != APIKey {
			return iamError("BXNIM0415E", "Provided API key could not be found.")
		}
	case "urn:ibm:params:oauth:grant-type:assume":
		known := form.Get("profile_id") == ProfileID || form.Get("profile_name") == ProfileName && form.Get("account") == Account
		if !known || !c.valid(form.Get("access_token")) {
			return iamError("", "The profile cannot be assumed.")
		}
	case "refresh_token":
		if id, secret, _ := r.BasicAuth(); id != "bx" || secret != "bx" || form.Get("refresh_token") != c.refreshToken {
			return iamError("", "Provided refresh token is invalid.")
		}
		// Each is good once, so a client must keep the newest.
		c.refreshToken = c.newID()
		refresh = c.refreshToken
	default:
		return iamError("BXNIM0109E", "Property missing or empty.")
	}
	token := c.issue(c.tokenLifetime)
	return http.StatusOK, object{
		"access_token":  token,
		"refresh_token": refresh,
		"token_type":    "Bearer",
		"expires_in":    int(c.tokenLifetime.Seconds()),
		"expiration":    c.tokens[token].Unix(),
		"scope":         "ibm openid",
	}
}

func (c *Cloud) listPolicies(r *http.Request) (int, object) {
	query := r.URL.Query()
	switch {
	case !c.authorized(r):
		return http.StatusUnauthorized, object{"errors": []object{{"code": "invalid_token", "message": "The token is invalid."}}}
	case query.Get("account_id") == "":
		return http.StatusBadRequest, object{"errors": []object{{"code": "missing_required_query_parameter", "message": "account_id is required."}}}
	}
	all := []object{}
	for _, p := range c.policies {
		if p.Resource["accountId"] == query.Get("account_id") && cmp.Or(query.Get("type"), "authorization") == "authorization" {
			all = append(all, p.wire())
		}
	}
	items, next := page(all, query.Get("start"), query.Get("limit"), 50, 100)
	body := object{"policies": items}
	if next != "" {
		body["next"] = object{"start": next}
	}
	return http.StatusOK, body
}

func (p Policy) wire() object {
	var roles []object
	for _, name := range p.Roles {
		kind := "role"
		if slices.Contains([]string{"Reader", "ReaderPlus", "Writer", "Manager"}, name) {
			kind = "serviceRole"
		}
		id := "crn:v1:bluemix:public:iam::::" + kind + ":" + strings.ReplaceAll(name, " ", "")
		roles = append(roles, object{"role_id": id})
	}
	state := "active"
	if p.Deleted {
		state = "deleted"
	}
	return object{
		"id":       p.ID,
		"type":     "authorization",
		"state":    state,
		"subject":  wireAttributes(p.Subject),
		"resource": wireAttributes(p.Resource),
		"control":  object{"grant": object{"roles": roles}},
	}
}

func wireAttributes(values map[string]string) object {
	var all []object
	for _, name := range slices.Sorted(maps.Keys(values)) {
		attribute := object{"key": name, "operator": "stringEquals", "value": values[name]}
		if values[name] == "*" {
			attribute["operator"], attribute["value"] = "stringExists", true
		} else if strings.Contains(values[name], "*") {
			attribute["operator"] = "stringMatch"
		}
		all = append(all, attribute)
	}
	return object{"attributes": all}
}
