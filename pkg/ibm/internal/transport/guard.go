package transport

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/memo"
)

// Service is one of IBM's APIs, as messages name it.
type Service string

// The services that are called.
const (
	IAM                Service = "IAM"
	ResourceController Service = "the Resource Controller"
	KMS                Service = "the KMS"
)

// Malformed is the error for a reply that is not in the service's format.
func (s Service) Malformed() error {
	return fmt.Errorf("%s sent a malformed reply; check the proxy and endpoint settings", s)
}

// allowList holds every call that may leave the process. It lacks
// GET /api/v2/keys/{id}, which returns a standard key's material.
var allowList = []struct {
	service Service
	method  string
	path    func() *regexp.Regexp
}{
	{IAM, http.MethodPost, operation(`/identity/token`)},
	{IAM, http.MethodGet, operation(`/v2/policies`)},
	{ResourceController, http.MethodGet, operation(`/v2/resource_instances(?:/[\w-]+)?`)},
	{KMS, http.MethodGet, operation(`/api/v2/keys(?:/[\w-]+/(?:metadata|registrations))?`)},
	{KMS, http.MethodGet, operation(`/api/v2/key_rings`)},
}

// operation matches path, and captures the prefix that a gateway may add.
func operation(path string) func() *regexp.Regexp {
	return memo.Regexp(`^((?:/[\w~-][\w.~-]*)*)` + path + `$`)
}

var hostName = memo.Regexp(`^[a-z0-9.-]{1,253}$`)

func (t *Transport) permit(req Request) error {
	if !t.trusts(req.URL) {
		name := strings.ToLower(req.URL.Hostname())
		if !hostName().MatchString(name) {
			name = "an unusable address"
		}
		return fmt.Errorf("no token is sent to %s, which is neither an HTTPS endpoint of IBM Cloud nor the origin of an IBMCLOUD_*_API_ENDPOINT", name)
	}
	if !allowed(req) {
		return fmt.Errorf("the request to %s is not one of the read-only calls that are allowed", req.Service)
	}
	return nil
}

func allowed(req Request) bool {
	for _, call := range allowList {
		if call.service != req.Service || call.method != req.Method {
			continue
		}
		if match := call.path().FindStringSubmatch(req.URL.EscapedPath()); match != nil {
			return !strings.Contains(match[1]+"/", "/keys/")
		}
	}
	return false
}

func (t *Transport) trusts(u *url.URL) bool {
	if u.User != nil {
		return false
	}
	if slices.ContainsFunc(t.config.Overrides, func(o *url.URL) bool { return origin(o) == origin(u) }) {
		return true
	}
	name := strings.ToLower(u.Hostname())
	// The rest of appdomain.cloud serves customers' own applications.
	domains := []string{".cloud.ibm.com", ".kms.appdomain.cloud", ".hs-crypto.appdomain.cloud"}
	return u.Scheme == "https" && hostName().MatchString(name) &&
		slices.ContainsFunc(domains, func(domain string) bool { return strings.HasSuffix(name, domain) })
}

func origin(u *url.URL) string {
	port := "443"
	if u.Scheme == "http" {
		port = "80"
	}
	return u.Scheme + "://" + strings.ToLower(u.Hostname()) + ":" + cmp.Or(u.Port(), port)
}
