package ibm

import (
	"fmt"
	"strings"

	"github.com/IBM/go-sdk-core/v5/core"
)

// noRefreshToken is what IAM puts in place of a refresh token it does not issue.
const noRefreshToken = "not_supported"

type loginMethod int

const (
	byAPIKey loginMethod = iota
	byProfile
	byRefreshToken
	byFixedToken
)

// credentials are the one way of logging in that the provider would choose.
type credentials struct {
	method loginMethod
	// secret is the API key, the refresh token or the access token.
	secret setting
	// A trusted profile has an ID, or else a name and an account.
	profileID, profileName, profileAccount string
}

// apiKeyInputVar sets the input variable through which most configurations give the provider its key.
const apiKeyInputVar = "TF_VAR_" + APIKeyArgument

func apiKeyVars() []string { return []string{"IC_API_KEY", "IBMCLOUD_API_KEY", apiKeyInputVar} }

func readCredentials(env environment) (credentials, error) {
	key := env.first(apiKeyVars()...)
	refresh := env.first("IC_IAM_REFRESH_TOKEN", "IBMCLOUD_IAM_REFRESH_TOKEN")
	access := env.first("IC_IAM_TOKEN", "IBMCLOUD_IAM_TOKEN")
	switch {
	case key.value != "":
		return readAPIKey(env, key)
	case refresh.value != "" && refresh.value != noRefreshToken:
		return credentials{method: byRefreshToken, secret: refresh}, nil
	case access.value != "":
		if scheme, rest, ok := strings.Cut(access.value, " "); ok && strings.EqualFold(scheme, "Bearer") {
			access.value = strings.TrimSpace(rest)
		}
		if !isTokenText(access.value) {
			return credentials{}, fmt.Errorf(`%s is not a token; set it to the token alone, with or without "Bearer "`, access.name)
		}
		return credentials{method: byFixedToken, secret: access}, nil
	}
	return credentials{}, ErrNoCredentials
}

func readAPIKey(env environment, key setting) (credentials, error) {
	if core.HasBadFirstOrLastChar(key.value) {
		return credentials{}, fmt.Errorf("%s begins or ends with a quote or a brace; set it to the API key alone", key.name)
	}
	if id := env.first("IC_IAM_PROFILE_ID", "IBMCLOUD_IAM_PROFILE_ID"); id.value != "" {
		return credentials{method: byProfile, secret: key, profileID: id.value}, nil
	}
	name := env.first("IC_IAM_PROFILE_NAME", "IBMCLOUD_IAM_PROFILE_NAME")
	if name.value == "" {
		return credentials{method: byAPIKey, secret: key}, nil
	}
	account := env.first("IC_ACCOUNT_ID", "IBMCLOUD_ACCOUNT_ID")
	if account.value == "" {
		return credentials{}, fmt.Errorf("%s needs the profile's account; set IC_ACCOUNT_ID", name.name)
	}
	return credentials{method: byProfile, secret: key, profileName: name.value, profileAccount: account.value}, nil
}

// isTokenText reports whether text can follow "Bearer" in a header.
func isTokenText(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
}
