package rules

import (
	"cmp"
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/form"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

var invalidKMSSetting = definition{
	name:       "invalid-kms-setting",
	severity:   finding.Error,
	errorCodes: []string{"KEY_CREATE_IMPORT_ACCESS_ERR"},
	run:        checkSettings,
}

func checkSettings(p *pass) {
	policies := slices.DeleteFunc(slices.Clone(p.model.Uses), func(u *model.Use) bool { return u.Settings == nil || u.Settings.Bans == nil })
	p.checkUses(func(p *pass, u *model.Use) {
		if u.Settings != nil {
			checkValues(p, u)
			checkBans(p, u, policies)
		}
	})
	checkCounts(p)
}

func (p *pass) reportLimit(c *model.Candidate, limit *catalog.Limit) {
	severity, _ := finding.ParseSeverity(cmp.Or(limit.Severity, "error"))
	p.report(c, note{
		severity: severity, message: shortName(c) + " " + limit.Because,
		effect: cmp.Or(limit.Effect, "apply fails: the service refuses it"), advice: limit.Advice,
	})
}

func checkValues(p *pass, u *model.Use) {
	for _, limit := range u.Settings.Limits {
		if c := every(u.Settings.Arguments[limit.Argument], func(c *model.Candidate) bool {
			return c.Kind == hclscan.Text && !form.IsPlaceholder(c.Text) && limit.IsBrokenBy(hclscan.Redact(c.Text, ""), hclscan.IsLiteral(c.Text))
		}); c != nil {
			p.reportLimit(c, limit)
		}
	}
}

// checkCounts reports the last of too many resources that share an instance, a key or a value.
func checkCounts(p *pass) {
	type group struct {
		limit    *catalog.Limit
		instance *model.Instance
		key      *model.Key
		value    string
	}
	var groups []group
	members := map[group][]*model.Candidate{}
	for _, u := range p.model.Uses {
		if u.Settings == nil || len(u.Instance.Given()) != 1 || u.Instance.Given()[0].Instance == nil {
			continue
		}
		for _, limit := range u.Settings.Limits {
			values, keys := u.Settings.Arguments[limit.Argument].Given(), u.Key.Given()
			if limit.AtMost == 0 || len(values) != 1 || form.IsPlaceholder(values[0].Text) {
				continue
			}
			g := group{limit: limit, instance: u.Instance.Given()[0].Instance}
			switch {
			case limit.Per == catalog.PerValue:
				g.value = values[0].Text
			case limit.Per == catalog.PerKey && (len(keys) != 1 || keys[0].Key == nil):
				continue
			case limit.Per == catalog.PerKey:
				g.key = keys[0].Key
			}
			if members[g] == nil {
				groups = append(groups, g)
			}
			members[g] = append(members[g], values[0])
		}
	}
	for _, g := range groups {
		last := members[g][len(members[g])-1]
		together := slices.DeleteFunc(members[g], func(c *model.Candidate) bool { return !last.When.Implies(c.When) })
		if len(together) > g.limit.AtMost && !last.Internal {
			p.reportLimit(last, g.limit)
		}
	}
}

// checkBans reports a new key of a kind that a policy of its instance forbids, unless that policy waits for the key.
func checkBans(p *pass, key *model.Use, policies []*model.Use) {
	if !key.Settings.MakesKey || key.Applied {
		return
	}
	for _, policy := range policies {
		instance := inSameInstance(key, policy)
		if instance == nil || !key.When.Implies(policy.When) || policy.Resource.DependsOn(key.Resource) {
			continue
		}
		for _, ban := range policy.Settings.Bans {
			if cause, isBanned := kindOf(key, ban); isBanned {
				f := p.report(cmp.Or(cause, instance), note{
					message: policy.Address + " forbids " + ban.What + " in this instance",
					effect:  "apply fails with KEY_CREATE_IMPORT_ACCESS_ERR if the policy is in place before the key",
					advice:  "allow it in key_create_import_access, or make the policy wait for the key with depends_on",
				})
				// The line may hold the key's material.
				f.Snippet = ""
				return
			}
		}
	}
}

// kindOf reports whether a key is certainly of the kind that a ban is for. The cause is an argument that makes it so, or nil.
func kindOf(key *model.Use, ban *catalog.Ban) (cause *model.Candidate, isBanned bool) {
	isSet := func(text string) bool { return text != "" && text != "false" }
	for _, name := range ban.Without {
		if slices.ContainsFunc(key.Settings.Arguments[name].Given(), func(c *model.Candidate) bool { return c.Text != "false" }) {
			return nil, false
		}
	}
	for _, name := range ban.With {
		argument := key.Settings.Arguments[name]
		if !argument.Fact().Always(key.When, isSet) {
			return nil, false
		}
		cause = cmp.Or(cause, every(argument, func(*model.Candidate) bool { return true }))
	}
	return cause, true
}
