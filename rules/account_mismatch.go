package rules

import (
	"fmt"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

var accountMismatch = definition{
	name:        "account-mismatch",
	severity:    finding.Error,
	needs:       Cloud,
	switchedOff: true,
	run:         eachUse(checkAccountMismatch),
}

func checkAccountMismatch(p *pass, u *model.Use) {
	if u.Consumer.Account == "" && u.Account == nil {
		return
	}
	var owner string
	ownedByOtherThan := func(account string, within hclscan.Condition) (*model.Candidate, *model.Instance) {
		return everyInstance(u, func(c *model.Candidate, in *model.Instance) bool {
			if !c.When.Overlaps(within) {
				return true
			}
			owner = u.Provider.AccountOf(in.Account)
			return ibm.IsAccountID(owner) && account != "" && owner != account
		})
	}
	for _, c := range u.Account.Given() {
		if c.SplitsBareID && !c.Internal {
			n := splitBareIDNote(c)
			n.advice = "cut it from the key's or the instance's .crn"
			p.report(c, n)
			return
		}
	}
	effect := "apply fails: the service looks for the instance in the wrong account"
	isPolicy := u.Consumer.Account == ""
	if isPolicy {
		effect = catalog.Policies().Effect
	}
	if c := every(u.Account, func(c *model.Candidate) bool { return c.Form == catalog.Other }); c != nil {
		p.report(c, note{
			message: shortName(c) + " needs an account ID, but gets " + c.Got,
			effect:  effect, advice: `use the instance's .account_id, or a CRN's segment [6] without its "a/"`,
		})
		return
	}
	if isPolicy {
		return
	}
	if len(u.Account.Given()) == 0 {
		if c, in := ownedByOtherThan(u.Provider.RealAccount, u.When); c != nil && owner != "" {
			p.report(c, note{
				message: fmt.Sprintf("%s belongs to another account, but %s is not set", in.Label, u.Consumer.Account),
				effect:  effect, advice: fmt.Sprintf("%s = %q", u.Consumer.Account, owner),
			})
		}
		return
	}
	c := every(u.Account, func(c *model.Candidate) bool {
		at, _ := ownedByOtherThan(u.Provider.AccountOf(c.Text), c.When)
		return c.Verdict == model.Fits && at != nil && owner != ""
	})
	if c != nil {
		p.report(c, note{
			message: shortName(c) + " is not the account that the instance belongs to",
			effect:  effect, advice: fmt.Sprintf("%s = %q", u.Consumer.Account, owner),
		})
	}
}
