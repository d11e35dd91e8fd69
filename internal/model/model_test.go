package model_test

import (
	"testing"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

const (
	guid      = "3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c"
	otherGUID = "9a8b7c6d-5e4f-4a3b-8c2d-1e0f9a8b7c6d"
)

func instance(id, region string) *model.Instance {
	return &model.Instance{Entity: model.Entity{ID: id}, Service: model.Known("kms"), Region: model.Known(region)}
}

func TestSameInstance(t *testing.T) {
	absent := instance("new", "")
	absent.Absent = true
	for name, test := range map[string]struct {
		a, b *model.Instance
		want model.Match
	}{
		"equal IDs":                {instance(guid, ""), instance("3F2B8C1E-7A4D-4E6B-9C05-1D2E3F4A5B6C", ""), model.Yes},
		"different IDs":            {instance(guid, ""), instance(otherGUID, ""), model.No},
		"an ID that is not known":  {instance(guid, "eu-de"), instance("unknown", "eu-de"), model.Maybe},
		"different regions":        {instance(guid, "eu-de"), instance("unknown", "us-south"), model.No},
		"one does not exist yet":   {instance(guid, ""), absent, model.No},
		"one is not known at all ": {instance(guid, ""), nil, model.Maybe},
	} {
		if got := test.a.Same(test.b); got != test.want {
			t.Errorf("%s: got %d, want %d", name, got, test.want)
		}
	}
}

func TestListedPolicyServes(t *testing.T) {
	need := model.Need{Authorization: &catalog.Authorization{}, Source: "secrets-manager"}
	key := &model.Candidate{Verdict: model.Fits, Instance: instance(guid, "eu-de"), Argument: &model.Argument{Use: &model.Use{Provider: &model.Provider{}}}}
	for name, test := range map[string]struct {
		source, target, role string
		want                 model.Match
	}{
		"right":            {"secrets-manager", guid, "Reader", model.Yes},
		"a wider role":     {"secrets-manager", guid, "Manager", model.Yes},
		"a platform role":  {"secrets-manager", guid, "Viewer", model.No},
		"another service":  {"logs", guid, "Reader", model.No},
		"another instance": {"secrets-manager", otherGUID, "Reader", model.No},
	} {
		policy := model.ListedPolicy(ibm.Authorization{
			Subject:  map[string]string{model.ServiceName: test.source},
			Resource: map[string]string{model.ServiceName: "kms", model.ServiceInstance: test.target},
			Roles:    []string{test.role},
		})
		if got := policy.Serves(need, key); got != test.want {
			t.Errorf("%s: got %d, want %d", name, got, test.want)
		}
	}
}

func TestCoverage(t *testing.T) {
	m := &model.Model{}
	add := func(address string, verdict model.Verdict, cloud model.Outcome) *model.Candidate {
		u := &model.Use{Address: address}
		u.Key = &model.Argument{Name: "key", Use: u, Counted: true, Cloud: cloud}
		u.Key.Candidates = []*model.Candidate{{Alternative: hclscan.Alternative{Kind: hclscan.Text}, Argument: u.Key, Verdict: verdict}}
		m.Uses = append(m.Uses, u)
		return u.Key.Candidates[0]
	}
	add("verified", model.Fits, model.Outcome{Answered: true})
	add("verified", model.Fits, model.Outcome{Answered: true})
	add("null", model.Blank, model.Outcome{})
	add("refused", model.Fits, model.Outcome{Reason: "no access"})
	add("placeholder", model.Wrong, model.Outcome{}).LeaveUnchecked(model.Reason{Kind: model.Placeholder})

	got := m.Coverage()
	if got.Arguments != 3 || got.Resolved != 2 || got.Verified != 1 || len(got.Unchecked) != 2 || len(got.Unverified) != 1 {
		t.Fatalf("got %+v", got)
	}
	for i, want := range []model.ReasonKind{model.NotVerified, model.Placeholder} {
		if u := got.Unchecked[i]; u.Kind != string(want) || u.Reason == "" {
			t.Errorf("got %+v, want the kind %s", u, want)
		}
	}
}
