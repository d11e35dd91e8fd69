package verify

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// identify compares each provider's login with that of the credentials.
func (v *verifier) identify(models []*model.Model, instances []instanceTarget) {
	compare := func(p *model.Provider) {
		if p == nil || p.Aliased || p.RealAccount != "" || p.Doubt != "" {
			return
		}
		if err := v.client.CheckIdentity(p.Login); err != nil {
			p.Doubt = "Terraform may act in another account, since " + err.Error()
		} else {
			p.RealAccount = v.caller
		}
	}
	for _, m := range models {
		for _, u := range m.Uses {
			compare(u.Provider)
		}
	}
	for _, t := range instances {
		compare(t.Provider)
	}
}

// doubt says why Terraform may see an instance that the credentials do not, or nothing.
func (t instanceTarget) doubt() string {
	for _, p := range append(slices.Clip(t.users), t.Provider) {
		if p != nil && p.Doubt != "" {
			return p.Doubt
		}
	}
	return ""
}

// accountDoubt says why it cannot be told whether a consumer must name the
// account of an instance that is not the credentials', or nothing.
func (v *verifier) accountDoubt(u *model.Use, in *model.Instance) string {
	if u.Consumer.Account == "" || u.Provider.Doubt == "" || in == nil || !ibm.IsAccountID(in.Account) || in.Account == v.caller {
		return ""
	}
	if u.Account.Fact().Literal(u.When) != "" {
		return ""
	}
	return u.Provider.Doubt
}
