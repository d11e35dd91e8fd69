package fakecloud

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// Instance is a service instance. The zero value is an active Key Protect
// instance in us-south, owned by Account.
type Instance struct {
	GUID, Name               string
	Service, Region, Account string
	ResourceGroupID, State   string
	// AllowedNetwork "private-only" makes calls for keys draw a 401, as they do
	// from outside IBM Cloud.
	AllowedNetwork string
	// Endpoint replaces the fake's own address in extensions.endpoints.
	Endpoint string
	// Rings are its key rings, besides the default one and those of its keys.
	Rings []string
	// NoViewer and NoReader withhold a role: the instance draws a 403, or its
	// keys a 401. Another account's instance has neither role.
	NoViewer, NoReader bool
}

// CRN is the instance's CRN.
func (in Instance) CRN() string {
	return fmt.Sprintf("crn:v1:bluemix:public:%s:%s:a/%s:%s::", in.Service, in.Region, in.Account, in.GUID)
}

// AddInstance fills in the instance's defaults, stores it and returns it.
func (c *Cloud) AddInstance(in Instance) Instance {
	c.mu.Lock()
	defer c.mu.Unlock()
	in.GUID = cmp.Or(in.GUID, c.newID())
	in.Name = cmp.Or(in.Name, "instance-"+in.GUID)
	in.Service = cmp.Or(in.Service, "kms")
	in.Region = cmp.Or(in.Region, "us-south")
	in.Account = cmp.Or(in.Account, Account)
	in.ResourceGroupID = cmp.Or(in.ResourceGroupID, "fedcba9876543210fedcba9876543210")
	in.State = cmp.Or(in.State, "active")
	if in.Account != Account {
		in.NoViewer, in.NoReader = true, true
	}
	c.instances = append(c.instances, in)
	return in
}

// newID returns a UUID that is the same on every run.
func (c *Cloud) newID() string {
	c.ids++
	return fmt.Sprintf("fa4ec10d-0000-4000-8000-%012x", c.ids)
}

func (in Instance) isKMS() bool { return in.Service == "kms" || in.Service == "hs-crypto" }

func (c *Cloud) instance(id string) (Instance, bool) {
	for _, in := range c.instances {
		if in.GUID == id || in.CRN() == id {
			return in, true
		}
	}
	return Instance{}, false
}

func controllerError(status int, message string) (int, object) {
	return status, object{"message": message, "status_code": status, "transaction_id": "fake"}
}

func controllerUnauthorized() (int, object) {
	status, body := controllerError(http.StatusUnauthorized, "Token is expired or invalid")
	body["error_code"] = "RC-IamErrorResponse"
	return status, body
}

func (c *Cloud) getInstance(r *http.Request) (int, object) {
	in, ok := c.instance(r.PathValue("id"))
	switch {
	case !c.authorized(r):
		return controllerUnauthorized()
	case !ok:
		return controllerError(http.StatusNotFound, "Instance not found")
	case in.NoViewer:
		return controllerError(http.StatusForbidden, "You do not have the required permission")
	}
	return http.StatusOK, c.wireInstance(in)
}

func (c *Cloud) listInstances(r *http.Request) (int, object) {
	if !c.authorized(r) {
		return controllerUnauthorized()
	}
	query := r.URL.Query()
	// The cursor carries the filter, since the rest is ignored once it is set.
	offset, name := "", query.Get("name")
	if query.Has("start") {
		offset, name, _ = strings.Cut(query.Get("start"), "/")
	}
	all := []object{}
	for _, in := range c.instances {
		if !in.NoViewer && (name == "" || in.Name == name) && (in.State == "active" || in.State == "provisioning") {
			all = append(all, c.wireInstance(in))
		}
	}
	items, next := page(all, offset, query.Get("limit"), 100, 100)
	body := object{"rows_count": len(items), "next_url": nil, "resources": items}
	if next != "" {
		body["next_url"] = "/v2/resource_instances?start=" + url.QueryEscape(next+"/"+name)
	}
	return http.StatusOK, body
}

func (c *Cloud) wireInstance(in Instance) object {
	body := object{
		"id":                in.CRN(),
		"crn":               in.CRN(),
		"guid":              in.GUID,
		"name":              in.Name,
		"region_id":         in.Region,
		"account_id":        in.Account,
		"resource_group_id": in.ResourceGroupID,
		"state":             in.State,
		"type":              "service_instance",
	}
	if in.AllowedNetwork != "" {
		body["parameters"] = object{"allowed_network": in.AllowedNetwork}
	}
	if in.isKMS() {
		endpoint := cmp.Or(in.Endpoint, c.endpoint(KeyProtect))
		body["sub_type"] = "kms"
		body["extensions"] = object{"endpoints": object{"public": endpoint, "private": endpoint}}
	}
	return body
}

// page cuts one page from all, and gives the next one's offset if there is one.
func page(all []object, offset, limit string, defaultLimit, maxLimit int) (items []object, next string) {
	from, _ := strconv.Atoi(offset)
	size, _ := strconv.Atoi(limit)
	from = min(max(from, 0), len(all))
	to := from + min(cmp.Or(max(size, 0), defaultLimit), maxLimit)
	if to >= len(all) {
		return all[from:], ""
	}
	return all[from:to], strconv.Itoa(to)
}
