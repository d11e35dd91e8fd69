package rules

import (
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

var tokenLifetime = definition{
	name:       "token-lifetime",
	severity:   finding.Warning,
	needs:      FixedToken,
	errorCodes: []string{"token-expired"},
	run:        eachUse(checkTokenLifetime),
}

func checkTokenLifetime(p *pass, u *model.Use) {
	if !p.model.FixedToken || u.Consumer.SentLast == "" || u.Change != nil || u.Provider.HasAPIKey {
		return
	}
	if c := every(u.Instance, func(*model.Candidate) bool { return true }); c != nil {
		p.report(c, note{
			message: "the only credential is a fixed IAM token, which lasts an hour at most",
			effect:  u.Consumer.SentLast + ", and by then the token may have expired",
			advice:  "set IC_API_KEY for the apply, so that the provider can renew its token",
		})
	}
}
