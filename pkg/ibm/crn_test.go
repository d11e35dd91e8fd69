package ibm

import (
	"regexp"
	"slices"
	"testing"
)

const sampleKeyCRN = "crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c:key:9a8b7c6d-5e4f-4a3b-8c2d-1e0f9a8b7c6d"

func TestParseCRN(t *testing.T) {
	t.Parallel()
	crn, ok := ParseCRN(sampleKeyCRN)
	want := CRN{"bluemix", "public", "kms", "eu-de", "a/0123456789abcdef0123456789abcdef", "3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c", "key", "9a8b7c6d-5e4f-4a3b-8c2d-1e0f9a8b7c6d"}
	if !ok || crn != want || !IsAccountID(crn.Account()) {
		t.Errorf("got %+v, %v", crn, ok)
	}
	for _, text := range []string{"", sampleKeyCRN + ":", sampleKeyCRN[:60], "x" + sampleKeyCRN} {
		if _, ok := ParseCRN(text); ok {
			t.Errorf("%q parsed", text)
		}
	}
}

func FuzzIdentifiers(f *testing.F) {
	for _, seed := range []string{sampleKeyCRN, "crn:v1::::::::", "9A8B7C6D-5e4f-4a3b-8c2d-1e0f9a8b7c6d", "my_alias-1", "eu-de-1", "https://private.eu-de.kms.cloud.ibm.com"} {
		f.Add(seed)
	}
	uuid, alias := regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`), regexp.MustCompile(`^[\w-]{2,90}$`)
	f.Fuzz(func(t *testing.T, text string) {
		if crn, ok := ParseCRN(text); ok && crn.String() != text {
			t.Errorf("%q comes back as %q", text, crn)
		}
		if IsUUID(text) != uuid.MatchString(text) || IsAlias(text) != (alias.MatchString(text) && !uuid.MatchString(text)) {
			t.Errorf("%q: UUID %v, alias %v", text, IsUUID(text), IsAlias(text))
		}
		for _, region := range []string{ZoneRegion(text), EndpointRegion(text)} {
			if region != "" && !IsRegion(region) {
				t.Errorf("%q gives the region %q", text, region)
			}
		}
	})
}

func TestRegions(t *testing.T) {
	t.Parallel()
	for zone, want := range map[string]string{"eu-de-1": "eu-de", "us-south-12": "us-south", "eu-de": "", "fra02": "", "-1": ""} {
		if got := ZoneRegion(zone); got != want {
			t.Errorf("ZoneRegion(%q) = %q", zone, got)
		}
	}
	for endpoint, want := range map[string]string{
		"https://eu-de.kms.cloud.ibm.com/api/v2":                "eu-de",
		"private.us-south.kms.cloud.ibm.com":                    "us-south",
		"https://api.private.jp-tok.hs-crypto.cloud.ibm.com:82": "jp-tok",
		"https://0.api.us-east.kms.appdomain.cloud":             "us-east",
		"https://eu-de.kms.example.com":                         "",
	} {
		if got := EndpointRegion(endpoint); got != want {
			t.Errorf("EndpointRegion(%q) = %q", endpoint, got)
		}
	}
	if got := DatacenterRegions("tor01"); !slices.Equal(got, []string{"ca-tor", "us-east"}) || DatacenterRegions("xyz01") != nil {
		t.Errorf("DatacenterRegions(tor01) = %v", got)
	}
}
