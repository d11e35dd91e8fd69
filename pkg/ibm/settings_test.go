package ibm

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// These tests compare addresses as values; none opens a connection.

func settingsDir(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "broken.json"), []byte(`{"a": 1}`), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "endpoints.json"), []byte(`{
		"IBMCLOUD_IAM_API_ENDPOINT": {"private": {"eu-de": "https://iam.invalid/"}, "public-and-private": {"eu-de": "https://no.invalid"}},
		"IBMCLOUD_KP_API_ENDPOINT": {"private": {"eu-gb": "https://kms.invalid/api/v2/keys"}}
	}`), 0o600))
	return dir
}

func TestNoCredentials(t *testing.T) {
	t.Setenv("IC_API_KEY", "the process environment is not read")
	_, err := NewClient([]string{"IC_API_KEY=", "IC_VISIBILITY=unusable"}, "")
	wantEqual(t, err, ErrNoCredentials)
}

func TestUnusableSettings(t *testing.T) {
	dir := settingsDir(t)
	for _, entry := range []string{
		`IC_API_KEY="secret"`,
		"IC_IAM_TOKEN=IAM token: Bearer secret",
		"IC_VISIBILITY=internal",
		"IC_ENDPOINTS_FILE_PATH=absent.json",
		"IC_ENDPOINTS_FILE_PATH=broken.json",
		"IC_ENDPOINTS_FILE_PATH=.",
		"IBMCLOUD_KP_API_ENDPOINT=kms.invalid",
		"IBMCLOUD_IAM_API_ENDPOINT=https://user:secret@iam.invalid",
		"HTTPS_PROXY=http://user:secret%@proxy.invalid",
		"SSL_CERT_FILE=broken.json",
	} {
		_, err := NewClient([]string{"IC_IAM_TOKEN=token", entry}, dir)
		name, _, _ := strings.Cut(entry, "=")
		wantUnchecked(t, err, name)
	}
	_, err := NewClient([]string{"IC_API_KEY=secret", "IC_IAM_PROFILE_NAME=ci"}, dir)
	wantUnchecked(t, err, "IC_ACCOUNT_ID")
}

func TestPlatformEndpoints(t *testing.T) {
	dir := settingsDir(t)
	const file, rc = " IC_REGION=eu-de IC_ENDPOINTS_FILE_PATH=endpoints.json", "resource-controller.cloud.ibm.com"
	for env, want := range map[string][2]string{
		"": {"iam.cloud.ibm.com", rc},
		"IC_VISIBILITY=private IBMCLOUD_REGION=us-east": {"private.us-east.iam.cloud.ibm.com", "private.us-east." + rc},
		"IC_VISIBILITY=private IC_REGION=eu-de":         {"private.iam.cloud.ibm.com", "private.us-south." + rc},
		"IBMCLOUD_VISIBILITY=public-and-private":        {"private.us-south.iam.cloud.ibm.com", "private.us-south." + rc},
		"IC_VISIBILITY=public-and-private" + file:       {"private.iam.cloud.ibm.com", rc},
		"IC_VISIBILITY=private" + file:                  {"iam.invalid", "private.us-south." + rc},

		"IC_VISIBILITY=private IBMCLOUD_IAM_API_ENDPOINT=https://env.invalid/iam/identity/token" + file: {"env.invalid/iam", "private.us-south." + rc},
	} {
		e, err := readEndpoints(parseEnvironment(strings.Fields(env), dir))
		must(t, err)
		wantEqual(t, [2]string{e.iam, e.controller}, [2]string{"https://" + want[0], "https://" + want[1]})
	}
}

func TestKMSEndpoints(t *testing.T) {
	dir := settingsDir(t)
	const file = "IC_VISIBILITY=private IC_ENDPOINTS_FILE_PATH=endpoints.json"
	bare := Instance{GUID: absentID, CRN: CRN{Service: KeyProtect, Region: "eu-gb"}}
	listed, dedicated, publicOnly := bare, bare, bare
	listed.PublicEndpoint, listed.PrivateEndpoint = "https://public.invalid/", "https://private.invalid"
	dedicated.PrivateEndpoint = "https://" + absentID + ".api.invalid"
	publicOnly.PublicEndpoint = "https://public.invalid"
	for _, test := range []struct {
		env  string
		in   Instance
		want string
	}{
		{"", bare, "https://eu-gb.kms.cloud.ibm.com"},
		{"IC_VISIBILITY=private", bare, "https://private.eu-gb.kms.cloud.ibm.com"},
		{"", listed, "https://public.invalid"},
		{"IC_VISIBILITY=public-and-private", listed, "https://private.invalid"},
		{"IC_VISIBILITY=public-and-private", publicOnly, "https://public.invalid"},
		{"IC_VISIBILITY=private", publicOnly, ""},
		{file, listed, "https://kms.invalid"},
		{file, dedicated, dedicated.PrivateEndpoint},
		{file + " IBMCLOUD_KP_API_ENDPOINT=https://env.invalid/api/v2/", dedicated, "https://env.invalid"},
		{"", Instance{GUID: absentID, CRN: CRN{Service: HyperProtect, Region: "eu-gb"}}, ""},
		{"", Instance{GUID: absentID, CRN: CRN{Service: KeyProtect, Region: "host.invalid/"}}, ""},
	} {
		e, err := readEndpoints(parseEnvironment(strings.Fields(test.env), dir))
		must(t, err)
		if got, err := e.forInstance(test.in); got != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%q, %+v: got %q, %v; want %q", test.env, test.in, got, err, test.want)
		}
	}
}

func TestNoProxy(t *testing.T) {
	proxy, err := readProxy(parseEnvironment([]string{"HTTPS_PROXY=proxy.invalid:3128", "NO_PROXY=.direct.invalid"}, ""))
	must(t, err)
	for host, want := range map[string]bool{"iam.invalid": true, "iam.direct.invalid": false} {
		via, err := proxy(&url.URL{Scheme: "https", Host: host})
		must(t, err)
		wantEqual(t, via != nil, want)
	}
}
