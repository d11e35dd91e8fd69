// Package verify asks IBM Cloud about the instances and keys that should already
// exist, and writes the answers into the models.
package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// Result is what concerns the whole run.
type Result struct {
	// Rejected is set if IBM Cloud did not accept the credentials.
	Rejected error
	// Unlisted is why the account's authorizations could not be listed, if so.
	Unlisted error
}

type verifier struct {
	ctx      context.Context
	client   *ibm.Client
	caller   string
	progress func(done, total int)

	mutex       sync.Mutex
	done, total int
	result      Result
	// found holds each instance as IBM Cloud knows it, or as its CRN describes it.
	found map[*model.Instance]ibm.Instance
	// homes gives the instance of each key that this run has seen.
	homes map[string]ibm.Instance
}

// Run looks everything up, in parallel. Progress may be nil.
func Run(ctx context.Context, client *ibm.Client, models []*model.Model, progress func(done, total int)) Result {
	v := &verifier{ctx: ctx, client: client, progress: progress, found: map[*model.Instance]ibm.Instance{}, homes: map[string]ibm.Instance{}}
	w := gather(models)
	v.total = len(w.instances) + len(w.keys) + len(w.deletions)
	if v.total == 0 && len(w.needPolicies) == 0 {
		v.settle(models, "")
		return v.result
	}
	// A dead network shows first in the wait for the token.
	if progress != nil && v.total > 0 {
		progress(0, v.total)
	}
	var err error
	if v.caller, err = client.Account(ctx); err != nil {
		v.settle(models, v.reason(err))
		return v.result
	}
	v.identify(models, w.instances)
	var policies sync.WaitGroup
	var listed []ibm.Authorization
	if len(w.needPolicies) > 0 && v.caller != "" {
		policies.Go(func() { listed = v.authorizations() })
	}
	each(w.instances, func(t instanceTarget) { v.instance(t); v.advance() })
	each(w.keys, func(key *model.Key) { v.key(key); v.advance() })
	each(w.keys, v.explainMissing)
	v.rings(ringsToFind(models))
	each(w.deletions, func(d *model.Deletion) { v.deletion(d, w.deletions); v.advance() })
	policies.Wait()
	for _, authorization := range listed {
		if ibm.IsKMS(authorization.Resource[model.ServiceName]) {
			policy := model.ListedPolicy(authorization)
			for _, m := range w.needPolicies {
				m.Policies = append(m.Policies, policy)
			}
		}
	}
	v.settle(models, "")
	return v.result
}

// Skip records, for all that should have been verified, why it was not.
func Skip(models []*model.Model, reason string) { new(verifier).settle(models, reason) }

// each starts all at once: the client bounds and shares the requests.
func each[T any](items []T, work func(T)) {
	var group sync.WaitGroup
	for _, item := range items {
		group.Go(func() { work(item) })
	}
	group.Wait()
}

func (v *verifier) advance() {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.done++; v.progress != nil {
		v.progress(v.done, v.total)
	}
}

// reason words a failed look-up, and notes rejected credentials.
func (v *verifier) reason(err error) string {
	if _, rejected := errors.AsType[*ibm.CredentialsError](err); rejected {
		v.mutex.Lock()
		defer v.mutex.Unlock()
		v.result.Rejected = err
	}
	return err.Error()
}

func (v *verifier) authorizations() []ibm.Authorization {
	listed, err := v.client.Authorizations(v.ctx, v.caller)
	if err != nil {
		v.reason(err)
		v.mutex.Lock()
		defer v.mutex.Unlock()
		v.result.Unlisted = err
	}
	return listed
}

type instanceTarget struct {
	*model.Instance
	// foreign is set if it may belong to an account that the credentials cannot see.
	foreign bool
	// accounts are those that the configuration names beside it.
	accounts []string
	// users are the providers of the consumers that name it.
	users []*model.Provider
}

type work struct {
	instances []instanceTarget
	keys      []*model.Key
	deletions []*model.Deletion
	// needPolicies are the models with a consumer that a policy in the account could
	// satisfy, or with a new policy that one could duplicate.
	needPolicies []*model.Model
}

func gather(models []*model.Model) work {
	var w work
	instances, keys := map[*model.Instance]int{}, map[*model.Key]bool{}
	target := func(in *model.Instance) *instanceTarget {
		i, seen := instances[in]
		if !seen {
			i = len(w.instances)
			instances[in], w.instances = i, append(w.instances, instanceTarget{Instance: in, foreign: in.IsAliased()})
		}
		return &w.instances[i]
	}
	for _, m := range models {
		for _, d := range m.Deletions {
			w.deletions = append(w.deletions, d)
			target(d.Instance)
		}
		needsPolicies := slices.ContainsFunc(m.Policies, func(p *model.Policy) bool { return p.IsKMS && p.New })
		for _, u := range m.Uses {
			for _, c := range verifiable(u) {
				needsPolicies = needsPolicies || (u.Needs != nil && c.Key != nil && c.Verdict == model.Fits)
				if key := c.Key; key != nil && !keys[key] && canLookUp(&key.Entity) && key.Instance != nil && canLookUp(&key.Instance.Entity) {
					keys[key], w.keys = true, append(w.keys, key)
				}
				if c.Instance == nil || !canLookUp(&c.Instance.Entity) {
					continue
				}
				t := target(c.Instance)
				t.foreign = t.foreign || u.Provider.Aliased
				if !slices.Contains(t.users, u.Provider) {
					t.users = append(t.users, u.Provider)
				}
				for _, account := range u.Account.Given() {
					if !u.Provider.ActsFor(account.Text) {
						t.accounts = append(t.accounts, account.Text)
					}
				}
			}
		}
		if needsPolicies {
			w.needPolicies = append(w.needPolicies, m)
		}
	}
	return w
}

func canLookUp(e *model.Entity) bool { return !e.New && e.Opaque == "" && e.Cloud.Reason == "" }

// verifiable lists the candidates of a use that name an instance or a key in the right form.
func verifiable(u *model.Use) []*model.Candidate {
	var candidates []*model.Candidate
	for _, a := range []*model.Argument{u.Instance, u.Key} {
		if !a.IsFaulty() {
			candidates = append(candidates, a.Given()...)
		}
	}
	return candidates
}

// settle gives each argument the outcome of its instances and keys. The fallback
// is the reason for those that have none of their own.
func (v *verifier) settle(models []*model.Model, fallback string) {
	for _, m := range models {
		for _, d := range m.Deletions {
			if !d.Cloud.Answered {
				d.Cloud.Reason = cmp.Or(d.Cloud.Reason, fallback)
			}
		}
		for _, u := range m.Uses {
			for _, c := range verifiable(u) {
				outcome := outcomeOf(c, fallback)
				a := c.Argument
				// A rule speaks only if every alternative has the fault.
				if isRefused(c) && slices.ContainsFunc(a.Given(), func(other *model.Candidate) bool { return !isRefused(other) }) {
					outcome.Reason = "which value it gets is not known, and one of them does not exist or is not active"
				}
				outcome.Reason = cmp.Or(outcome.Reason, v.accountDoubt(u, c.Instance))
				a.Cloud.Answered = a.Cloud.Answered || outcome.Answered
				if outcome.Reason != "" && a.Cloud.Reason == "" {
					a.Cloud.Reason = "not verified in IBM Cloud: " + outcome.Reason
				}
			}
		}
	}
}

func isRefused(c *model.Candidate) bool {
	if key := c.Key; key != nil && (key.Missing != "" || key.Inactive != "" && c.Argument.Use.Consumer.Encrypts) {
		return true
	}
	return c.Instance != nil && c.Instance.Missing+c.Instance.Inactive != ""
}

func outcomeOf(c *model.Candidate, fallback string) model.Outcome {
	u, in := c.Argument.Use, c.Instance
	of := func(e *model.Entity) model.Outcome {
		if e.New || e.Cloud.Answered {
			return model.Outcome{Answered: !e.New}
		}
		return model.Outcome{Reason: cmp.Or(e.Opaque, e.Cloud.Reason, fallback, "it could not be looked up")}
	}
	switch {
	case c.Verdict == model.Unknown:
		return model.Outcome{Reason: c.Reason}
	case in != nil && in.New:
		return model.Outcome{}
	case c.Key == nil && in != nil:
		return of(&in.Entity)
	case c.Key == nil || c.Key.New:
		return model.Outcome{}
	case in == nil && u.Instance.IsFaulty(), in != nil && in.Cloud.Answered && !isUsable(in):
		// The instance has the finding, and there is nowhere to look for the key.
		return model.Outcome{}
	case in == nil:
		return model.Outcome{Reason: "no single instance is named beside the key"}
	case in.Opaque != "":
		return model.Outcome{Reason: "the key's instance is not known: " + in.Opaque}
	}
	return of(&c.Key.Entity)
}
