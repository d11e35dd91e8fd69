package transport

import (
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"
)

// These tests judge addresses as values; none opens a connection.

func parse(t *testing.T, text string) *url.URL {
	t.Helper()
	u, err := url.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestTrusts(t *testing.T) {
	transport := New(Config{Overrides: []*url.URL{parse(t, "http://gateway.invalid/kms")}})
	for address, want := range map[string]bool{
		"https://private.eu-de.kms.cloud.ibm.com":          true,
		"https://api.eu-de.hs-crypto.cloud.ibm.com:8992":   true,
		"https://guid.api.eu-de.kms.appdomain.cloud":       true,
		"https://guid.api.eu-de.hs-crypto.appdomain.cloud": true,
		"http://GATEWAY.invalid:80/other":                  true,
		"http://gateway.invalid:81":                        false,
		"https://gateway.invalid":                          false,
		"http://eu-de.kms.cloud.ibm.com":                   false,
		"https://user@eu-de.kms.cloud.ibm.com":             false,
		"https://eu-de.kms.cloud.ibm.com.invalid":          false,
		"https://notcloud.ibm.com":                         false,
		"https://app.eu-de.codeengine.appdomain.cloud":     false,
	} {
		if got := transport.trusts(parse(t, address)); got != want {
			t.Errorf("trusts(%s) = %v, want %v", address, got, want)
		}
	}
}

func TestAllowList(t *testing.T) {
	for call, want := range map[string]bool{
		"GET /api/v2/keys?limit=200":            true,
		"GET /api/v2/keys/k/metadata":           true,
		"GET /gateway/api/v2/keys/k/metadata":   true,
		"GET /api/v2/keys/k/registrations":      true,
		"GET /api/v2/key_rings?limit=200":       true,
		"GET /api/v2/keys/k/policies":           false,
		"DELETE /api/v2/key_rings":              false,
		"GET /api/v2/keys/k":                    false,
		"GET /api/v2/keys/metadata":             false,
		"GET /api/v2/keys/k?/metadata":          false,
		"GET /api/v2/keys/k%3F/metadata":        false,
		"GET /api/v2/keys/../metadata":          false,
		"GET /api/v2/keys/k/api/v2/keys":        false,
		"POST /api/v2/keys":                     false,
		"DELETE /api/v2/keys/k/metadata":        false,
		"POST /identity/token":                  false,
		"GET /v2/resource_instances/not-of-kms": false,
	} {
		method, path, _ := strings.Cut(call, " ")
		if got := allowed(Request{Service: KMS, Method: method, URL: parse(t, path)}); got != want {
			t.Errorf("allowed(%s) = %v, want %v", call, got, want)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]time.Duration{
		"": 0, "soon": 0, "-1": 0, "7": 7 * time.Second, now.Add(time.Minute).Format(http.TimeFormat): time.Minute,
	} {
		if got := retryAfter(http.Header{"Retry-After": {text}}, now); got != want {
			t.Errorf("retryAfter(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestPrivateEndpointFailureNamesTheNetwork(t *testing.T) {
	transport := New(Config{Proxy: func(*url.URL) (*url.URL, error) { return nil, nil }})
	f := transport.networkFailure(Request{Service: KMS, URL: parse(t, "https://private.kms.invalid")}, &net.DNSError{IsNotFound: true})
	want := "cannot reach the KMS at private.kms.invalid (the name does not resolve); a private endpoint needs IBM Cloud's private network"
	if f.kind != unreachable || f.Error() != want {
		t.Errorf("got kind %d, %q; want %q", f.kind, f, want)
	}
}
