package ibm

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"github.com/IBM/go-sdk-core/v5/core"

	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

// cliClient is the public client ID and secret of IBM's CLI, to which its
// refresh tokens are bound.
const cliClient = "bx"

var iamErrorCode = regexp.MustCompile(`\bBXN[A-Z]{2}\d{4}E\b`)

// login asks IAM for a new token. Only the refresh method uses refresh.
func (s *tokenSource) login(ctx context.Context, refresh string) (token, error) {
	x := &transport.Exchange{Service: transport.IAM, Send: func(req transport.Request) (transport.Reply, error) {
		return s.transport.Send(ctx, req)
	}}
	resp, err := s.requestToken(x.Client(), refresh)
	if err != nil || !isTokenText(resp.AccessToken) {
		return token{}, s.loginError(x)
	}

	tok, now := parseToken(resp.AccessToken), s.now()
	// A relative lifetime is right even when the local clock is wrong.
	if resp.ExpiresIn > 0 {
		tok.expires = now.Add(time.Duration(resp.ExpiresIn) * time.Second)
	} else if resp.Expiration > 0 {
		tok.expires = time.Unix(resp.Expiration, 0)
	}
	if tok.expires.After(now) {
		tok.renewAt = now.Add(tok.expires.Sub(now) / 5 * 4)
	}
	tok.refresh = refresh
	if resp.RefreshToken != "" && resp.RefreshToken != noRefreshToken {
		tok.refresh = resp.RefreshToken
	}
	return tok, nil
}

func (s *tokenSource) requestToken(client *http.Client, refresh string) (*core.IamTokenServerResponse, error) {
	c := s.credentials
	switch c.method {
	case byProfile:
		auth, err := core.NewIamAssumeAuthenticatorBuilder().SetURL(s.url).SetClient(client).SetApiKey(c.secret.value).
			SetIAMProfileID(c.profileID).SetIAMProfileName(c.profileName).SetIAMAccountID(c.profileAccount).Build()
		if err != nil {
			return nil, err
		}
		return auth.RequestToken()
	case byRefreshToken:
		auth := core.IamAuthenticator{URL: s.url, Client: client, RefreshToken: refresh, ClientId: cliClient, ClientSecret: cliClient}
		return auth.RequestToken()
	default:
		auth := core.IamAuthenticator{URL: s.url, Client: client, ApiKey: c.secret.value}
		return auth.RequestToken()
	}
}

func (s *tokenSource) loginError(x *transport.Exchange) error {
	if x.Err != nil {
		return x.Err
	}
	status := x.Reply.Status
	// IAM answers an unknown API key with 400.
	rejected := status == http.StatusBadRequest || status == http.StatusUnauthorized || status == http.StatusForbidden
	if !rejected || !x.Reply.IsJSON() {
		return unexpected(x)
	}
	detail := fmt.Sprintf("HTTP %d", status)
	if code := iamErrorCode.Find(x.Reply.Body); code != nil {
		detail = string(code)
	}
	format := "IAM rejected the API key in %s (%s); check that it is complete and has not been deleted"
	switch s.credentials.method {
	case byProfile:
		format = "IAM rejected the API key in %s or its trusted profile (%s); check the key, and that the profile trusts its owner"
	case byRefreshToken:
		format = "IAM rejected the refresh token in %s (%s); log in again, or set IC_API_KEY"
	}
	return &CredentialsError{fmt.Sprintf(format, s.credentials.secret.name, detail)}
}
