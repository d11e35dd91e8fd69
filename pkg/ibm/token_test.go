package ibm

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
)

func wantRejected(t *testing.T, err error, phrase string) {
	t.Helper()
	if _, ok := errors.AsType[*CredentialsError](err); !ok || !strings.Contains(err.Error(), phrase) {
		t.Fatalf("error %v, want a CredentialsError with %q", err, phrase)
	}
	wantNoLeak(t, err)
}

func TestLoginMethodsRenewAfterA401(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		env    []string
		logins int
	}{
		"API key":       {[]string{"IC_IAM_TOKEN=unused", "TF_VAR_ibmcloud_api_key=unused"}, 1},
		"variable":      {[]string{"IC_API_KEY=", "TF_VAR_ibmcloud_api_key=" + fakecloud.APIKey + "\n"}, 1},
		"profile ID":    {[]string{"IC_IAM_PROFILE_ID=" + fakecloud.ProfileID}, 2},
		"profile name":  {[]string{"IBMCLOUD_IAM_PROFILE_NAME=" + fakecloud.ProfileName, "IC_ACCOUNT_ID=" + fakecloud.Account}, 2},
		"refresh token": {[]string{"IC_API_KEY=", "IC_IAM_TOKEN=unused", "IC_IAM_REFRESH_TOKEN=" + fakecloud.RefreshToken}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			cloud := fakecloud.New(t)
			in, ids := addKMS(cloud, fakecloud.Instance{}, 30)
			c := connect(t, cloud.Env(test.env...))
			account, err := c.Account(t.Context())
			must(t, err)
			wantEqual(t, account, fakecloud.Account)
			wantEqual(t, c.FixedToken(), false)

			cloud.ExpireTokens()
			must(t, askAll(t.Context(), c, in, ids)...)
			wantRequests(t, cloud, 2*test.logins, fakecloud.Login)
		})
	}
}

func TestRejectedCredentialsAreTriedOnce(t *testing.T) {
	t.Parallel()
	for phrase, env := range map[string][]string{
		"API key in IC_API_KEY (BXNIM0415E)": {"IC_API_KEY=secret"},
		"trusted profile":                    {"IC_API_KEY=secret", "IC_IAM_PROFILE_ID=p"},
		"refresh token":                      {"IC_API_KEY=", "IC_IAM_REFRESH_TOKEN=secret"},
	} {
		cloud := fakecloud.New(t)
		in, ids := addKMS(cloud, fakecloud.Instance{}, 20)
		for _, err := range askAll(t.Context(), connect(t, cloud.Env(env...)), in, ids) {
			wantRejected(t, err, phrase)
		}
		wantRequests(t, cloud, 1)
	}
}

func TestBrokenLoginIsNoVerdict(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		status     int
		body, want string
	}{
		{404, `{"errorMessage": "secret"}`, "IAM sent an unexpected reply (HTTP 404)"},
		{403, `<html>secret</html>`, "HTTP 403"},
		{200, `{}`, "malformed"},
		{200, `{"access_token": "secret\nline"}`, "malformed"},
	} {
		cloud := fakecloud.New(t)
		cloud.Inject(fakecloud.Login, 1, fakecloud.Reply(test.status, test.body))
		_, err := connect(t, cloud.Env()).Instance(t.Context(), absentID)
		wantUnchecked(t, err, test.want)
	}
}

func TestOpaqueTokenWithoutExpiryIsKept(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	cloud.Inject(fakecloud.Login, 1, fakecloud.Reply(200, `{"access_token": "opaque"}`))
	c := connect(t, cloud.Env())
	for range 2 {
		account, err := c.Account(t.Context())
		must(t, err)
		wantEqual(t, account, "")
	}
	wantRequests(t, cloud, 1)
}

func TestRenewsBeforeExpiry(t *testing.T) {
	t.Parallel()
	for _, iamDown := range []bool{false, true} {
		t.Run(fmt.Sprint("IAM down: ", iamDown), func(t *testing.T) {
			cloud := fakecloud.New(t)
			cloud.SetTokenLifetime(20 * time.Minute)
			in, ids := addKMS(cloud, fakecloud.Instance{}, 20)
			c := connect(t, cloud.Env())
			_, err := c.Account(t.Context())
			must(t, err)

			logins := 2
			if iamDown {
				cloud.Inject(fakecloud.Login, fakecloud.Always, fakecloud.Status(503))
				logins = 1 + quickLimits().Attempts
			}
			c.tokens.now = func() time.Time { return time.Now().Add(17 * time.Minute) }
			must(t, askAll(t.Context(), c, in, ids)...)
			wantRequests(t, cloud, logins, fakecloud.Login)
			wantRequests(t, cloud, len(ids), fakecloud.GetKey)
		})
	}
}

func TestMissingRoleCostsOneMoreToken(t *testing.T) {
	t.Parallel()
	for phrase, spec := range map[string]fakecloud.Instance{
		"Reader role":           {NoReader: true},
		"IC_VISIBILITY=private": {AllowedNetwork: "private-only"},
	} {
		cloud := fakecloud.New(t)
		in, ids := addKMS(cloud, spec, 50)
		for _, err := range askAll(t.Context(), connect(t, cloud.Env()), in, ids) {
			wantUnchecked(t, err, phrase)
		}
		wantRequests(t, cloud, 2, fakecloud.Login)
	}
}

func TestFixedToken(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	in, ids := addKMS(cloud, fakecloud.Instance{}, 1)
	denied, _ := addKMS(cloud, fakecloud.Instance{NoReader: true}, 0)
	with := func(token string) *Client {
		return connect(t, cloud.Env("IC_API_KEY=", "IC_IAM_REFRESH_TOKEN=not_supported", "IC_IAM_TOKEN="+token))
	}

	_, err := with(cloud.Token(-time.Minute)).Instance(t.Context(), in.GUID)
	wantRejected(t, err, "IC_IAM_TOKEN has expired")
	wantRequests(t, cloud, 0)

	for _, prefix := range []string{"", "Bearer "} {
		c := with(prefix + cloud.Token(time.Hour))
		wantEqual(t, c.FixedToken(), true)
		must(t, askAll(t.Context(), c, in, ids)...)
		_, err = c.Keys(t.Context(), denied)
		wantUnchecked(t, err, "the credentials need the Reader role")
	}

	_, err = with("opaque").Instance(t.Context(), in.GUID)
	wantRejected(t, err, "has expired")
	_, err = with("opaque").Keys(t.Context(), in)
	wantUnchecked(t, err, "has expired, or it needs the Reader role")
	wantRequests(t, cloud, 0, fakecloud.Login)
}
