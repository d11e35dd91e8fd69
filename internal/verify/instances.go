package verify

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

func literal(fact model.Fact) string { return fact.Literal(hclscan.Condition{}) }

func isUsable(in *model.Instance) bool {
	service := literal(in.Service)
	return in.Missing == "" && in.Inactive == "" && (service == "" || ibm.IsKMS(service))
}

func (v *verifier) instance(t instanceTarget) {
	in := t.Instance
	var found ibm.Instance
	var err error
	missing := "does not exist in IBM Cloud"
	if in.IsNamed() {
		found, err = v.client.Instance(v.ctx, in.ID)
	} else {
		found, err = v.instanceByName(t)
		missing = "matches no instance that the credentials may see"
	}
	isForeign := t.foreign || slices.ContainsFunc(t.accounts, func(account string) bool { return account != v.caller })
	if ibm.IsAccountID(in.Account) && v.caller != "" {
		isForeign = in.Account != v.caller
	}
	switch {
	case errors.Is(err, ibm.ErrNotFound) && isForeign:
		in.Cloud.Reason = "the instance may belong to another account; the credentials need Viewer and Reader on it there"
	case errors.Is(err, ibm.ErrNotFound) && t.doubt() != "":
		in.Cloud.Reason = "the credentials find no such instance, but " + t.doubt()
	case errors.Is(err, ibm.ErrNotFound):
		in.Cloud.Answered, in.Missing, in.Unlisted = true, missing, !in.IsNamed()
	case err != nil:
		in.Cloud.Reason = v.reason(err)
		// Reader without Viewer is enough for the keys, if a CRN gives the region.
		if region := literal(in.Region); in.IsNamed() && literal(in.Service) == ibm.KeyProtect && ibm.IsRegion(region) && !isForeign {
			v.remember(in, ibm.Instance{GUID: in.ID, CRN: ibm.CRN{Service: ibm.KeyProtect, Region: region, Instance: in.ID}})
		}
	default:
		v.learnInstance(in, found)
	}
}

func (v *verifier) instanceByName(t instanceTarget) (ibm.Instance, error) {
	name := literal(t.Name)
	switch {
	case name == "":
		return ibm.Instance{}, fmt.Errorf("the name that %s looks for is not known", t.Label)
	case t.IsAliased():
		return ibm.Instance{}, fmt.Errorf("%s looks it up through a provider alias, which may act for another account", t.Label)
	case t.Provider != nil && t.Provider.Doubt != "":
		return ibm.Instance{}, fmt.Errorf("%s looks it up by name, and %s", t.Label, t.Provider.Doubt)
	}
	named, err := v.client.InstancesNamed(v.ctx, name)
	if err != nil {
		return ibm.Instance{}, err
	}
	differs := func(wanted model.Fact, actual string) bool {
		return literal(wanted) != "" && literal(wanted) != actual
	}
	named = slices.DeleteFunc(slices.Clone(named), func(in ibm.Instance) bool {
		return differs(t.Service, in.CRN.Service) || differs(t.Region, in.CRN.Region) || differs(t.Group, in.ResourceGroupID)
	})
	switch len(named) {
	case 0:
		return ibm.Instance{}, ibm.ErrNotFound
	case 1:
		return named[0], nil
	}
	return ibm.Instance{}, fmt.Errorf("the name that %s looks for is ambiguous: %d instances have it; add service, location or a literal resource_group_id", t.Label, len(named))
}

func (v *verifier) learnInstance(in *model.Instance, found ibm.Instance) {
	in.Cloud.Answered, in.ID = true, strings.ToLower(found.GUID)
	if found.State != "active" {
		in.Inactive = found.State
	}
	if account := found.CRN.Account(); account != "" {
		in.Account = account
	}
	overwrite(&in.Service, found.CRN.Service)
	overwrite(&in.Region, found.CRN.Region)
	// What the configuration sets is what will hold after apply.
	if in.Network == nil {
		in.Network, in.NetworkAtCreation = model.Known(found.AllowedNetwork), true
	}
	if in.Group == nil {
		in.Group = model.Known(found.ResourceGroupID)
	}
	if isUsable(in) {
		v.remember(in, found)
	}
}

func overwrite(fact *model.Fact, text string) {
	if text != "" {
		*fact = model.Known(text)
	}
}

func (v *verifier) remember(in *model.Instance, found ibm.Instance) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.found[in] = found
}
