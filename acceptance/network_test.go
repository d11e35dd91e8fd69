package acceptance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// sharedInstance makes roots that use the keys of one instance in turn.
func sharedInstance(t testing.TB, cloud *fakecloud.Cloud, roots, keys int) *workspace {
	instance := cloud.AddInstance(fakecloud.Instance{GUID: "3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c"})
	ids := make([]string, keys)
	for i := range ids {
		ids[i] = cloud.AddKey(instance, fakecloud.Key{}).ID
	}
	files := map[string]string{}
	for i := range roots {
		files[fmt.Sprintf("root%d/main.tf", i)] = cluster(`"`+ids[i%keys]+`"`, "")
	}
	w := newWorkspace(t, files)
	w.env = cloud.Env()
	return w
}

func TestEachThingIsAskedOnce(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	o := sharedInstance(t, cloud, 200, 50).check("--live")
	// The token, the instance, the policies and the keys.
	if o.exit != 0 || o.Summary.Verified != 400 || cloud.Requests() != 53 {
		t.Errorf("exit %d, %d verified, %d requests", o.exit, o.Summary.Verified, cloud.Requests())
	}
}

func BenchmarkLive(b *testing.B) {
	cloud := fakecloud.New(b)
	cloud.SetLatency(100 * time.Millisecond)
	w := sharedInstance(b, cloud, 200, 50)
	for b.Loop() {
		if o := w.run("--live"); o.exit != 0 {
			b.Fatal(o.stdout)
		}
	}
	b.ReportMetric(float64(cloud.Requests())/float64(b.N), "requests/op")
}

func TestProgressStartsBeforeTheFirstRequest(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	w := sharedInstance(t, cloud, 1, 1)
	var steps []string
	_, err := validate.Run(t.Context(), validate.Options{Dir: w.dir, Env: w.env, Progress: func(done, total int) {
		steps = append(steps, fmt.Sprintf("%d/%d asked=%t", done, total, cloud.Requests() > 0))
	}})
	if want := []string{"0/2 asked=false", "1/2 asked=true", "2/2 asked=true"}; err != nil || !slices.Equal(steps, want) {
		t.Errorf("got %q and error %v, want %q", steps, err, want)
	}
}

func TestOfflineAndNewResourcesAskNothing(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	w := sharedInstance(t, cloud, 1, 1)
	w.check("--offline")
	w.write("root0/main.tf", `resource "ibm_resource_instance" "kms" { service = "kms" }
resource "ibm_kms_key" "root" { instance_id = ibm_resource_instance.kms.guid }`)
	if o := w.check("--live"); o.exit != 0 || cloud.Requests() != 0 {
		t.Errorf("exit %d, %d requests", o.exit, cloud.Requests())
	}
}

func TestPassingFaultsAreSurvived(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(testing.TB) *fakecloud.Cloud{"HTTP1": fakecloud.New, "HTTP2": fakecloud.NewTLS} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cloud := start(t)
			w := sharedInstance(t, cloud, 1, 1)
			cloud.Inject(fakecloud.Login, 1, fakecloud.Drop())
			cloud.Inject(fakecloud.GetInstance, 1, fakecloud.Status(503))
			cloud.Inject(fakecloud.GetKey, 1, fakecloud.Status(401))
			if o := w.check("--live"); o.exit != 0 || o.Summary.Verified != 2 {
				t.Errorf("exit %d\n%s", o.exit, o.stdout)
			}
		})
	}
}

func TestMalformedReplyIsUnchecked(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	w := sharedInstance(t, cloud, 1, 1)
	cloud.Inject(fakecloud.GetKey, fakecloud.Always, fakecloud.Reply(200, `{}`))
	if o := w.check(); o.exit != 0 || o.Summary.Verified != 1 || len(o.Unchecked) != 1 || o.Unchecked[0].Argument != "kms_config.crk_id" {
		t.Errorf("exit %d\n%s", o.exit, o.stdout)
	}
}

func TestGatewaysNotFoundIsUnchecked(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	w := sharedInstance(t, cloud, 1, 1)
	cloud.Inject(fakecloud.GetInstance, fakecloud.Always, fakecloud.Status(404))
	if o := w.check(); o.exit != 0 || len(o.Unchecked) != 2 || !strings.Contains(o.Unchecked[0].Reason, "HTTP 404") {
		t.Errorf("exit %d\n%s", o.exit, o.stdout)
	}
}

// BenchmarkRateLimited verifies 60 keys at five requests a second.
func BenchmarkRateLimited(b *testing.B) {
	cloud := fakecloud.New(b)
	cloud.LimitRate(5, time.Second)
	w := sharedInstance(b, cloud, 60, 60)
	for b.Loop() {
		if o := w.run("--live"); o.exit != 0 {
			b.Fatal(o.stdout)
		}
	}
	b.ReportMetric(float64(cloud.Requests())/float64(b.N), "requests/op")
}

func TestEndingEarlyKeepsTheFindings(t *testing.T) {
	t.Parallel()
	for _, call := range []fakecloud.Call{fakecloud.Login, fakecloud.GetInstance, fakecloud.GetKey} {
		cloud := fakecloud.New(t)
		w := sharedInstance(t, cloud, 1, 1)
		w.write("faulty/main.tf", cluster(`"not a key"`, ""))
		cloud.Inject(call, fakecloud.Always, fakecloud.Hang())
		ctx, cancel := context.WithCancelCause(t.Context())
		go func() {
			<-cloud.Arrived(call)
			cancel(errors.New("interrupted"))
		}()
		o := w.decode(w.runIn(ctx, "--format", "json"))
		if o.exit != 2 || !slices.Contains(o.found(), "faulty/main.tf:5 wrong-key-id error") || !strings.Contains(o.stdout, "interrupted") {
			t.Errorf("%v: exit %d\n%s", call, o.exit, o.stdout)
		}
	}
}

func TestExpiredFixedTokenIsNamed(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	w := sharedInstance(t, cloud, 1, 1)
	w.env = cloud.Env("IC_API_KEY=", "IC_IAM_TOKEN="+cloud.Token(-time.Minute))
	if o := w.check(); o.exit != 2 || len(o.Problems) != 1 || !strings.Contains(o.Problems[0].Message, "expired") {
		t.Errorf("exit %d\n%s", o.exit, o.stdout)
	}
}
