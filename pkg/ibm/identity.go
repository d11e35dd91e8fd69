package ibm

import (
	"errors"
	"fmt"
	"maps"
)

// APIKeyArgument is the argument of a provider block that takes the API key.
const APIKeyArgument = "ibmcloud_api_key"

// loginArguments pairs each argument of a provider block that chooses an
// identity with the variable that it beats. A later one beats an earlier.
var loginArguments = []struct{ argument, variable string }{
	{"bluemix_api_key", "IC_API_KEY"},
	{APIKeyArgument, "IC_API_KEY"},
	{"iam_token", "IC_IAM_TOKEN"},
	{"iam_refresh_token", "IC_IAM_REFRESH_TOKEN"},
	{"iam_profile_id", "IC_IAM_PROFILE_ID"},
	{"iam_profile_name", "IC_IAM_PROFILE_NAME"},
	{"ibmcloud_account_id", "IC_ACCOUNT_ID"},
}

// LoginArguments lists the arguments of a provider block that choose its identity.
func LoginArguments() []string {
	var names []string
	for _, login := range loginArguments {
		names = append(names, login.argument)
	}
	return names
}

// CheckIdentity says why IBM's provider, given these values for its
// LoginArguments, may log in as another identity than the client does. It
// returns nil if the identity is the same. The values are only compared: they
// are neither sent nor quoted.
func (c *Client) CheckIdentity(arguments map[string]string) error {
	own := c.tokens.credentials
	for _, name := range apiKeyVars() {
		if key := c.env.vars[name]; key != "" && key != own.secret.value {
			return fmt.Errorf("%s and %s hold different API keys", own.secret.name, name)
		}
	}
	if len(arguments) == 0 {
		return nil
	}
	env := environment{vars: maps.Clone(c.env.vars)}
	// The provider gets this one only through its block.
	delete(env.vars, apiKeyInputVar)
	for _, login := range loginArguments {
		if value := arguments[login.argument]; value != "" {
			env.vars[login.variable] = value
		}
	}
	theirs, err := readCredentials(env)
	theirs.secret.name = own.secret.name
	if err != nil || theirs != own {
		return errors.New("the provider block's credentials are not known to be those of the environment")
	}
	return nil
}
