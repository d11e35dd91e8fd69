package ibm

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

const absentID = "00000000-0000-4000-8000-000000000000"

// quickLimits do not back off for long, and time out only on a real hang.
func quickLimits() transport.Limits {
	limits := transport.DefaultLimits()
	limits.Backoff, limits.Connect, limits.Attempt = time.Millisecond, time.Minute, time.Minute
	return limits
}

func connect(t testing.TB, env []string) *Client { return connectWithin(t, env, quickLimits()) }

func connectWithin(t testing.TB, env []string, limits transport.Limits) *Client {
	t.Helper()
	c, err := newClient(parseEnvironment(env, ""), limits)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// addKMS adds an instance with n keys, and returns it as a CRN would give it.
func addKMS(cloud *fakecloud.Cloud, spec fakecloud.Instance, n int) (Instance, []string) {
	added := cloud.AddInstance(spec)
	ids := make([]string, n)
	for i := range ids {
		ids[i] = cloud.AddKey(added, fakecloud.Key{}).ID
	}
	crn, _ := ParseCRN(added.CRN())
	return Instance{GUID: added.GUID, CRN: crn, AllowedNetwork: added.AllowedNetwork}, ids
}

// askAll looks up the keys all at once, and returns each one's error.
func askAll(ctx context.Context, c *Client, in Instance, ids []string) []error {
	errs := make([]error, len(ids))
	var wg sync.WaitGroup
	for i, id := range ids {
		wg.Go(func() { _, errs[i] = c.Key(ctx, in, id) })
	}
	wg.Wait()
	return errs
}

// wantUnchecked demands a reason fit to show, which is no definite answer.
func wantUnchecked(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Fatalf("error %v, want one with %q", err, phrase)
	}
	if _, rejected := errors.AsType[*CredentialsError](err); rejected || errors.Is(err, ErrNotFound) {
		t.Errorf("%q is a definite answer", err)
	}
	wantNoLeak(t, err)
}

func wantNoLeak(t *testing.T, err error) {
	t.Helper()
	for _, leak := range []string{fakecloud.APIKey, fakecloud.RefreshToken, "eyJ", "secret", "<html", "\n"} {
		if strings.Contains(err.Error(), leak) {
			t.Errorf("%q contains %q", err, leak)
		}
	}
}

func wantRequests(t testing.TB, cloud *fakecloud.Cloud, want int, calls ...fakecloud.Call) {
	t.Helper()
	if got := cloud.Requests(calls...); got != want {
		t.Errorf("%d requests %v, want %d", got, calls, want)
	}
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// checkRoots plays 200 roots that share one instance and its keys.
func checkRoots(t testing.TB, c *Client, guid string, ids []string) {
	errs := make([]error, 200)
	var wg sync.WaitGroup
	for i := range errs {
		wg.Go(func() {
			in, err := c.Instance(t.Context(), guid)
			if err == nil {
				_, err = c.Key(t.Context(), in, ids[i%len(ids)])
			}
			errs[i] = err
		})
	}
	wg.Wait()
	must(t, errs...)
}

func TestOneRequestForEachDistinctThing(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	cloud.SetLatency(20 * time.Millisecond)
	in, ids := addKMS(cloud, fakecloud.Instance{}, 50)
	c := connect(t, cloud.Env())
	wantRequests(t, cloud, 0)

	checkRoots(t, c, in.GUID, ids)
	wantRequests(t, cloud, 52)
	if peak := cloud.PeakInFlight(); peak > maxInFlight {
		t.Errorf("%d requests in flight, want at most %d", peak, maxInFlight)
	}
}

func BenchmarkSharedInstance(b *testing.B) {
	cloud := fakecloud.New(b)
	cloud.SetLatency(100 * time.Millisecond)
	in, ids := addKMS(cloud, fakecloud.Instance{}, 50)
	for b.Loop() {
		checkRoots(b, connect(b, cloud.Env()), in.GUID, ids)
	}
	b.ReportMetric(float64(cloud.Requests())/float64(b.N), "requests/op")
}

func TestCancellationEndsEveryWait(t *testing.T) {
	t.Parallel()
	for _, call := range []fakecloud.Call{fakecloud.Login, fakecloud.GetKey} {
		for name, fault := range map[string]fakecloud.Fault{"hang": fakecloud.Hang(), "backoff": fakecloud.Throttle(50)} {
			t.Run(fmt.Sprint(call, " ", name), func(t *testing.T) {
				cloud := fakecloud.New(t)
				in, ids := addKMS(cloud, fakecloud.Instance{}, 40)
				cloud.Inject(call, fakecloud.Always, fault)
				ctx, cancel := context.WithCancel(t.Context())
				go func() {
					<-cloud.Arrived(call)
					cancel()
				}()
				for _, err := range askAll(ctx, connect(t, cloud.Env()), in, ids) {
					wantUnchecked(t, err, "interrupted")
					if !errors.Is(err, context.Canceled) {
						t.Errorf("%v does not wrap context.Canceled", err)
					}
				}
			})
		}
	}
}

func TestDeadlineBoundsTheLogin(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	cloud.Inject(fakecloud.Login, fakecloud.Always, fakecloud.Hang())
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := connect(t, cloud.Env()).Account(ctx)
	wantUnchecked(t, err, "--timeout")
}
