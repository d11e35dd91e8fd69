package fakecloud

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// recorder keeps the failures that a fake reports.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func TestFailsATestThatWritesOrReadsMaterial(t *testing.T) {
	for request, want := range map[string]string{
		"GET /api/v2/keys/k1":             "key material",
		"POST /api/v2/keys":               "not a read-only call",
		"DELETE /v2/resource_instances/x": "not a read-only call",
		"POST /v2/policies":               "not a read-only call",
		"GET /api/v2/keys/k1/metadata":    "",
	} {
		rec := &recorder{TB: t}
		method, path, _ := strings.Cut(request, " ")
		New(rec).routes().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(method, path, nil))
		if got := strings.Join(rec.failures, "\n"); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: failures %q, want %q", request, got, want)
		}
	}
}

func TestFaultsTakeTurns(t *testing.T) {
	cloud := New(t)
	cloud.Inject(ListKeys, 1, Throttle(1))
	cloud.Inject(ListKeys, 1, nil)
	cloud.Inject(ListKeys, Always, Status(http.StatusBadGateway))
	for i, want := range []int{429, 401, 502, 502} {
		resp, err := http.Get(cloud.URL + "/api/v2/keys")
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		if resp.StatusCode != want {
			t.Errorf("request %d: status %d, want %d", i, resp.StatusCode, want)
		}
	}
	if all, logins := cloud.Requests(), cloud.Requests(Login); all != 4 || logins != 0 {
		t.Errorf("counted %d requests and %d logins, want 4 and 0", all, logins)
	}
}
