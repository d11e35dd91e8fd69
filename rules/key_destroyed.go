package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/credential"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

var keyDestroyed = definition{
	name:       "key-destroyed",
	severity:   finding.Error,
	needs:      Plan,
	errorCodes: []string{"PROTECTED_RESOURCE_ERR", "AUTHORIZATIONS_NOT_MET", "instance-has-keys"},
	run:        checkKeyDestroyed,
}

// checkKeyDestroyed reports a deletion at the consumers that stay and, if there are none, at the key itself.
func checkKeyDestroyed(p *pass) {
	if len(p.model.Deletions) == 0 {
		return
	}
	deletions, reported := map[*model.Entity]*model.Deletion{}, map[*model.Deletion]bool{}
	for _, d := range p.model.Deletions {
		deletions[d.Entity()] = d
	}
	p.checkUses(func(p *pass, u *model.Use) {
		entity, at := stillUsed(u, deletions)
		if d := deletions[entity]; d != nil && p.isCertain(d) {
			reported[d] = true
			p.reportAt(u, at, p.deletionNote(d, []string{u.Address}))
		}
	})
	var notes []siteNote
	for _, d := range p.model.Deletions {
		isOpposed := len(d.Holders)+len(d.Users())+len(d.RemainingKeys) > 0 || d.Guard != model.Unguarded
		if !reported[d] && isOpposed && p.isCertain(d) {
			notes = append(notes, siteNote{d.Site, p.deletionNote(d, d.Holders)})
		}
	}
	p.reportSites(notes)
}

// isCertain is false where only a state shows a deletion, and Key Protect has nothing against it.
func (p *pass) isCertain(d *model.Deletion) bool {
	return p.model.HasPlan || len(d.Users()) > 0 || d.Guard != model.Unguarded
}

// stillUsed finds the key or instance that a plan takes from under a consumer, and where that is best reported.
func stillUsed(u *model.Use, deletions map[*model.Entity]*model.Deletion) (*model.Entity, *model.Candidate) {
	if !u.Consumer.Encrypts || u.Deleted {
		return nil, nil
	}
	if at := every(u.Key, func(c *model.Candidate) bool { return destroyedEntity(c.Key) != nil }); at != nil {
		return destroyedEntity(at.Key), at
	}
	change, given := u.Change, u.Key.Given()
	if change == nil {
		return nil, nil
	}
	entity := destroyedEntity(change.Key)
	switch d := deletions[entity]; {
	case d == nil || d.Key != nil && !slices.Contains(d.Holders, u.Resource.Block()) && !change.Stays:
		return nil, nil
	case len(given) == 0:
		return entity, nil
	case d.Key != nil || change.Stays || change.Reaction(model.Changed) != catalog.Updates:
		return entity, given[0]
	}
	return nil, nil
}

// destroyedEntity is the key or the instance that a plan takes from under a key, or nil.
func destroyedEntity(key *model.Key) *model.Entity {
	switch {
	case key == nil:
		return nil
	case key.Planned != model.Kept:
		return &key.Entity
	case key.Instance != nil && key.Instance.Planned != model.Kept:
		return &key.Instance.Entity
	}
	return nil
}

// deletionNote words a deletion. The holders are resources of this root that go on using the key.
func (p *pass) deletionNote(d *model.Deletion, holders []string) note {
	users := d.Users()
	var facts, registered []string
	if len(holders) > 0 {
		facts = append(facts, "is still used by "+firstFew(holders))
	}
	for _, user := range users {
		if credential.IsIdentifier(user.ResourceCRN) {
			registered = append(registered, strings.TrimSpace(user.ResourceCRN))
		} else {
			registered = append(registered, "a resource")
		}
	}
	if len(registered) > 0 {
		facts = append(facts, "is registered as the key of "+firstFew(registered))
	}
	if len(d.RemainingKeys) > 0 {
		facts = append(facts, "still holds "+firstFew(slices.Compact(slices.Sorted(maps.Values(d.RemainingKeys)))))
	}
	n := note{
		advice: "undo the change that causes this, and guard the key with prevent_destroy; to stop managing it, use a removed block " +
			"with destroy = false; to retire it, first copy the data to new resources and remove the old ones" + keepTheData,
	}
	if len(d.Movers) > 0 && len(users) > 0 {
		n.advice = "Terraform deletes the key before it updates " + firstFew(slices.Compact(d.Movers)) +
			", so apply that change first, and delete the key in a later apply; for any other user, " + n.advice
	} else if d.Entity().Planned == model.Destroyed && !d.IsTeardown {
		n.advice = "if its block was only renamed, add a moved block; otherwise " + n.advice
	}
	switch {
	case d.Guard >= model.GuardedKey:
		facts = append(facts, "is under dual authorization")
	case d.Guard == model.GuardedInstance && facts == nil:
		facts, n.severity = append(facts, "is in an instance with a policy of dual authorization"), finding.Warning
	}
	actor := "the plan"
	if !p.model.HasPlan {
		actor = "the next apply"
	}
	n.message = fmt.Sprintf("%s %s %s, which %s", actor, d.Entity().Planned.Verb(), d.Label, strings.Join(facts, " and "))
	switch isUsed := len(holders)+len(users) > 0; {
	case d.Key == nil && d.Instance.Service.Literal(model.Anywhere()) == ibm.KeyProtect:
		n.effect = "apply fails: Key Protect refuses to delete an instance that holds keys"
	case d.Key == nil:
		n.effect = "the keys are lost with the instance, and the data that they protect, unless the service refuses the deletion"
	case !isUsed:
		n.effect = guardEffect(d.Guard)
		n.advice = "undo the change or, if the key is to go, have another manager agree first: ibmcloud kp key schedule-delete"
		if d.IsTeardown {
			n.severity = finding.Notice
		}
	default:
		n.effect = usedKeyEffect(d, users)
	}
	return n
}

func guardEffect(guard model.Guard) string {
	const refusal = "apply fails: Key Protect refuses the deletion"
	switch guard {
	case model.GuardedInstance:
		return "if the key was created under that policy, " + guardEffect(model.GuardedKey)
	case model.GuardedKey:
		return refusal + " unless another user has set the key for deletion"
	}
	return refusal + ", since no other user has set the key for deletion"
}

func usedKeyEffect(d *model.Deletion, users []ibm.Registration) string {
	const loss = "the data that the key protects becomes unreadable, and the key can be restored for only 30 days"
	switch {
	case slices.ContainsFunc(users, func(r ibm.Registration) bool { return r.PreventsDeletion }):
		return "apply fails: Key Protect refuses to delete the key of a resource that is under retention"
	case len(users) > 0 && !d.Forced:
		return "apply fails: Key Protect refuses to delete a key that has registrations"
	case d.Guard >= model.GuardedKey:
		return guardEffect(d.Guard) + "; once that is done, " + loss
	case d.Forced:
		return "force_delete is set, so the key is deleted all the same: " + loss
	}
	return "Key Protect refuses the deletion only if a service has registered its use of the key; otherwise " + loss
}

// firstFew lists names, and counts those that would make the list too long to read.
func firstFew(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
