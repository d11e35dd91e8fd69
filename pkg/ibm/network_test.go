package ibm

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

func TestTransientFaultsAreRetriedWithTheWholeBody(t *testing.T) {
	t.Parallel()
	clouds := map[int]func(testing.TB) *fakecloud.Cloud{1: fakecloud.New, 2: fakecloud.NewTLS}
	faults := map[string]fakecloud.Fault{
		"drop": fakecloud.Drop(), "truncate": fakecloud.Truncate(), "429": fakecloud.Throttle(0), "503": fakecloud.Status(503),
	}
	for version, start := range clouds {
		for name, fault := range faults {
			t.Run(fmt.Sprintf("HTTP%d %s", version, name), func(t *testing.T) {
				cloud := start(t)
				spec, ids := addKMS(cloud, fakecloud.Instance{}, 1)
				for _, call := range []fakecloud.Call{fakecloud.Login, fakecloud.GetInstance, fakecloud.GetKey} {
					cloud.Inject(call, 2, func(w http.ResponseWriter, r *http.Request) {
						wantEqual(t, r.ProtoMajor, version)
						fault(w, r)
					})
				}
				c := connect(t, cloud.Env())
				in, err := c.Instance(t.Context(), spec.GUID)
				must(t, err)
				must(t, askAll(t.Context(), c, in, ids)...)
				wantRequests(t, cloud, 9)
			})
		}
	}
}

func TestRetryAfterBeyondTheDeadlineIsNotAwaited(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	cloud.Inject(fakecloud.GetInstance, 1, fakecloud.Throttle(59))
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Second)
	defer cancel()
	_, err := connect(t, cloud.Env()).Instance(ctx, absentID)
	wantUnchecked(t, err, "HTTP 429")
	wantRequests(t, cloud, 1, fakecloud.GetInstance)
}

func TestRateLimitIsWaitedOut(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	in, ids := addKMS(cloud, fakecloud.Instance{}, 60)
	// Five a second, with the clock running twenty times as fast.
	cloud.LimitRate(5, time.Second/20)
	limits := quickLimits()
	limits.Backoff = transport.DefaultLimits().Backoff / 20
	must(t, askAll(t.Context(), connectWithin(t, cloud.Env(), limits), in, ids)...)
	if got := cloud.Requests(); got > 2*len(ids) {
		t.Errorf("%d requests for %d keys: the client did not slow down", got, len(ids))
	}
}

func TestHostThatOnlyLimitsIsGivenUp(t *testing.T) {
	t.Parallel()
	for _, answers := range []int{0, 1} {
		cloud := fakecloud.New(t)
		in, ids := addKMS(cloud, fakecloud.Instance{}, 100)
		cloud.Inject(fakecloud.GetKey, answers, nil)
		cloud.Inject(fakecloud.GetKey, fakecloud.Always, fakecloud.Status(http.StatusTooManyRequests))
		limits := quickLimits()
		limits.RateLimited, limits.RateLimitedFromStart = time.Hour, 10*time.Millisecond
		if answers > 0 {
			limits.RateLimited, limits.RateLimitedFromStart = 10*time.Millisecond, time.Hour
		}
		c := connectWithin(t, cloud.Env(), limits)
		must(t, askAll(t.Context(), c, in, ids[:answers])...)
		for _, err := range askAll(t.Context(), c, in, ids[answers:]) {
			wantUnchecked(t, err, "HTTP 429")
		}
		if got := cloud.Requests(); got >= len(ids) {
			t.Errorf("%d requests for %d keys: the host was not given up", got, len(ids))
		}
	}
}

func TestFailingHostIsGivenUp(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	in, ids := addKMS(cloud, fakecloud.Instance{}, 10)
	cloud.Inject(fakecloud.GetKey, fakecloud.Always, fakecloud.Status(502))
	c := connect(t, cloud.Env())
	for _, id := range ids {
		_, err := c.Key(t.Context(), in, id)
		wantUnchecked(t, err, "HTTP 502")
	}
	wantRequests(t, cloud, 3*quickLimits().Attempts, fakecloud.GetKey)
	_, err := c.Instance(t.Context(), in.GUID)
	must(t, err)
}

func TestOneFailingKeySparesTheRest(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	in, ids := addKMS(cloud, fakecloud.Instance{}, 3)
	cloud.Inject(fakecloud.GetKey, quickLimits().Attempts, fakecloud.Status(500))
	c := connect(t, cloud.Env())
	_, err := c.Key(t.Context(), in, ids[0])
	wantUnchecked(t, err, "HTTP 500")
	must(t, askAll(t.Context(), c, in, ids[1:])...)
}

func TestSilentHostIsAwaitedOnce(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	in, ids := addKMS(cloud, fakecloud.Instance{}, 100)
	cloud.Inject(fakecloud.GetKey, fakecloud.Always, fakecloud.Hang())
	limits := quickLimits()
	limits.Attempt = 200 * time.Millisecond
	// With a fixed token, nothing has to succeed within the short limit.
	c := connectWithin(t, cloud.Env("IC_API_KEY=", "IC_IAM_TOKEN="+cloud.Token(time.Hour)), limits)
	for _, err := range askAll(t.Context(), c, in, ids) {
		wantUnchecked(t, err, "timed out")
	}
	if got := cloud.Requests(); got > maxInFlight {
		t.Errorf("%d requests, want at most %d", got, maxInFlight)
	}
}

func TestUnreachableHost(t *testing.T) {
	t.Parallel()
	for service, phrase := range map[fakecloud.Service]string{fakecloud.IAM: "cannot reach IAM", fakecloud.KeyProtect: "cannot reach the KMS"} {
		cloud := fakecloud.New(t)
		cloud.Unreachable(service)
		in, ids := addKMS(cloud, fakecloud.Instance{}, 50)
		for _, err := range askAll(t.Context(), connect(t, cloud.Env()), in, ids) {
			wantUnchecked(t, err, phrase)
		}
	}
}

func TestUntrustedCertificate(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.NewTLS(t)
	_, err := connect(t, cloud.Env("SSL_CERT_FILE=")).Account(t.Context())
	wantUnchecked(t, err, "SSL_CERT_FILE")
	wantRequests(t, cloud, 0)
}

func TestCredentialsGoNowhereElse(t *testing.T) {
	t.Parallel()
	stranger, cloud := fakecloud.New(t), fakecloud.New(t)
	spec, ids := addKMS(cloud, fakecloud.Instance{Endpoint: stranger.URL}, 3)
	path := "/api/v2/keys/" + ids[0]

	c := connect(t, cloud.Env(kmsEndpointVar+"="))
	in, err := c.Instance(t.Context(), spec.GUID)
	must(t, err)
	_, err = c.Key(t.Context(), in, ids[0])
	wantUnchecked(t, err, "no token is sent")

	for location, phrase := range map[string]string{stranger.URL + path + "/metadata": "no token is sent", path: "read-only"} {
		cloud.Inject(fakecloud.GetKey, 1, fakecloud.Redirect(location))
		_, err = connect(t, cloud.Env()).Key(t.Context(), in, ids[0])
		wantUnchecked(t, err, phrase)
	}

	cloud.Inject(fakecloud.Login, 1, fakecloud.Redirect(stranger.URL+"/identity/token"))
	_, err = connect(t, cloud.Env()).Account(t.Context())
	wantUnchecked(t, err, "no token is sent")
	wantRequests(t, stranger, 0)
}

func TestRedirectWithinAnOverride(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	cloud.Inject(fakecloud.Login, 1, fakecloud.Redirect("/identity/token"))
	cloud.Inject(fakecloud.GetInstance, fakecloud.Always, fakecloud.Redirect(absentID))
	c := connect(t, cloud.Env())
	_, err := c.Account(t.Context())
	must(t, err)
	_, err = c.Instance(t.Context(), absentID)
	wantUnchecked(t, err, "redirects without end")
}

// The proxies answer for iam.invalid themselves, so the name is never resolved.
func TestProxy(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	target, err := url.Parse(cloud.URL)
	must(t, err)
	var tunnels atomic.Int32
	forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: &http.Transport{DisableKeepAlives: true}}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			forward.ServeHTTP(w, r)
			return
		}
		tunnels.Add(1)
		w.WriteHeader(http.StatusProxyAuthRequired)
		_, _ = io.WriteString(w, "secret")
	}))
	defer proxy.Close()
	address := strings.Replace(proxy.URL, "//", "//user:secret@", 1)

	_, err = connect(t, cloud.Env(iamEndpointVar+"=http://iam.invalid", "HTTP_PROXY="+address)).Account(t.Context())
	must(t, err)
	_, err = connect(t, cloud.Env(iamEndpointVar+"=https://iam.invalid", "https_proxy="+address)).Account(t.Context())
	wantUnchecked(t, err, "the proxy answered HTTP 407")
	wantEqual(t, tunnels.Load(), 1)
}
