package catalog

import (
	"slices"
	"testing"
)

func TestMeantRole(t *testing.T) {
	t.Parallel()
	const delegator = "Authorization Delegator"
	for written, want := range map[string]string{
		"reader":                  "Reader",
		"Reader ":                 "Reader",
		"Readers":                 "Reader",
		"Read":                    "Reader",
		"reader-plus":             "ReaderPlus",
		"AuthorizationDelegator":  delegator,
		"authorisation_delegater": delegator,
		"Delegator":               delegator,
		"crn:v1:bluemix:public:iam::::role:AuthorizationDelegator": delegator,

		"Reader":      "",
		"Reader Plus": "",
		"Auditor":     "",
		"Kms Manager": "",
		"Key Reader":  "",
		"":            "",
	} {
		if got := Policies().Roles.Meant(written); got != want {
			t.Errorf("%q means %q, want %q", written, got, want)
		}
	}
}

func TestMeantService(t *testing.T) {
	t.Parallel()
	for written, want := range map[string]string{
		"kms": "kms", "KMS": "kms", "Key Protect": "kms", "key-protect": "kms", "hs_crypto": "hs-crypto", "hpcs": "hs-crypto",
		"cos": "cloud-object-storage", "secrets-manager": "secrets-manager", "container-registry": "container-registry", "": "",
	} {
		if got := Policies().MeantService(written); got != want {
			t.Errorf("%q means %q, want %q", written, got, want)
		}
	}
}

// The decoder takes any word, so a misspelt one would disable its entry in silence.
func TestPolicySourcesNameKnownThings(t *testing.T) {
	t.Parallel()
	c, policies := load(t), Policies()
	for _, source := range policies.Sources {
		for _, typ := range source.MadeBy {
			if c.ConsumersOf(typ) == nil {
				t.Errorf("%s: %s is no consumer", source.Services, typ)
			}
		}
		for _, limit := range source.Refuses {
			isUnknownInSubject := func(name string) bool { return policies.Subject.Arguments[name] == "" }
			isUnknownInTarget := func(name string) bool {
				return policies.Target.Arguments[name] == "" && name != "resource" && name != "keyRing"
			}
			if limit.Subject == nil && limit.Target == nil || slices.ContainsFunc(limit.Subject, isUnknownInSubject) || slices.ContainsFunc(limit.Target, isUnknownInTarget) {
				t.Errorf("%s: %q names no attribute, or an unknown one", source.Services, limit.Because)
			}
		}
	}
}
