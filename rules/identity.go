package rules

import (
	"fmt"
	"time"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

func notAKMS(p *pass, u *model.Use) {
	c, in := everyInstance(u, func(c *model.Candidate, _ *model.Instance) bool {
		// A key of this configuration has the finding at its own instance argument.
		return c.IsOtherService() && (c.Key == nil || c.Key.Resource == nil)
	})
	if c == nil {
		return
	}
	service := "another service"
	if a, ok := in.Service.Only(c.When); ok && !a.Secret {
		service = a.Text
	}
	p.report(c, note{
		message: fmt.Sprintf("%s needs a KMS instance, but %s belongs to %s", leaf(c), in.Label, service),
		effect:  failure(c),
		advice:  `name an instance whose service is "kms" (Key Protect) or "hs-crypto"`,
	})
}

func notARootKey(p *pass, u *model.Use) {
	if !u.Consumer.Encrypts {
		return
	}
	c := everyKey(u, func(c *model.Candidate, key *model.Key) bool {
		return key.Standard.Always(c.When, func(text string) bool { return text == "true" })
	})
	if c != nil {
		p.report(c, note{
			message: fmt.Sprintf("%s needs a root key, but %s is a standard key", leaf(c), c.Key.Label),
			effect:  "apply fails: only a root key can wrap other keys (KEY_ROOT_REQ_ERR)",
			advice:  "add a key with standard_key = false and use that; changing standard_key on an existing key destroys it",
		})
	}
}

func keyInOtherInstance(p *pass, u *model.Use) {
	var named *model.Instance
	c := everyKey(u, func(c *model.Candidate, key *model.Key) bool {
		paired := false
		for _, beside := range u.Instance.Given() {
			if !beside.When.And(c.When).Possible() {
				continue
			}
			if beside.IsFaulty() || key.Presumed || key.Instance.Same(beside.Instance) != model.No ||
				beside.IsOtherService() || beside.Instance.Missing != "" {
				return false
			}
			paired, named = true, beside.Instance
		}
		return paired
	})
	if c != nil {
		p.report(c, note{
			message: fmt.Sprintf("%s is in %s, but the instance named beside it is %s", c.Key.Label, c.Key.Instance.Label, named.Label),
			effect:  failure(c),
			advice:  fmt.Sprintf("name %s, or a key of %s", c.Key.Instance.Label, named.Label) + keepTheData,
		})
	}
}

func keyExpires(p *pass, u *model.Use) {
	if !u.Consumer.Encrypts {
		return
	}
	c := everyKey(u, func(c *model.Candidate, key *model.Key) bool {
		return key.Inactive == "" && key.Standard.Literal(c.When) != "true" && key.Expires.Always(c.When, func(text string) bool { return text != "" })
	})
	if c == nil {
		return
	}
	when := "has an expiry date"
	if a, _ := c.Key.Expires.Only(c.When); !a.Secret {
		if date, err := time.Parse(time.RFC3339, a.Text); err == nil && date.Before(p.now) {
			when = "has an expiry date in the past, " + date.UTC().Format(time.DateOnly)
		} else if err == nil {
			when = "expires on " + date.UTC().Format(time.DateOnly)
		}
	}
	p.report(c, note{
		message: c.Key.Label + " " + when,
		effect:  "once the key has expired, what it protects can no longer be used",
		advice:  "create root keys without an expiry date, and rotate them; removing the date destroys an existing key, so copy its data to a new resource with a new key" + keepTheData,
	})
}

func deprecatedKMS(p *pass, u *model.Use) {
	if !u.IsConsumer() {
		return
	}
	c, in := everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
		return in.Service.Literal(c.When) == ibm.HyperProtect
	})
	if c != nil {
		p.report(c, note{
			message: in.Label + " is a Hyper Protect Crypto Services instance, which ends on 20 March 2027",
			effect:  "apply succeeds, but the keys are lost when the service ends",
			advice:  "use Key Protect Dedicated for new resources, and follow IBM's migration guide for existing ones" + keepTheData,
		})
	}
}
