package wiring

import (
	"cmp"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/catalog/regions"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// registry gives each instance and key one identity, however it is named.
type registry struct {
	e                              *hclscan.Evaluation
	uuid, account, region, service *hclscan.Shape

	// instances and keys are by ID, or by the token of an unknown that names one.
	instances map[string]*model.Instance
	keys      map[string]*model.Key
	// keysIn also holds the keys that are only presumed to be in an instance.
	keysIn map[keyAddress]*model.Key
	// forms says what the other stand-ins are.
	forms         map[string]catalog.Form
	managedGroups map[string]bool
	// crns holds each instance's CRN, with stand-ins for the segments that are not known.
	crns    map[*model.Instance]ibm.CRN
	anyCRNs map[*model.Key]hclscan.Value
	// namedByVariable gives the instance that a root variable without a value names, by its path.
	namedByVariable map[string]*model.Instance
	// holdKeys are the instances of the keys that consumers get.
	holdKeys map[*model.Instance]bool
	// certainInstances are known to be instances by more than the argument that names them.
	certainInstances map[*model.Instance]bool
	// sourceResources holds the instances that only a policy's subject names, such as clusters.
	sourceResources map[*hclscan.Resource]*model.Instance
}

type keyAddress struct {
	instance *model.Instance
	id       string
}

func newRegistry(e *hclscan.Evaluation) *registry {
	return &registry{
		e:         e,
		uuid:      &hclscan.Shape{Samples: []string{"########-####-####-####-############"}},
		account:   &hclscan.Shape{Samples: []string{strings.Repeat("#", 32)}},
		service:   &hclscan.Shape{Open: true, Samples: []string{ibm.KeyProtect, ibm.HyperProtect, "cloud-object-storage"}},
		region:    &hclscan.Shape{Open: true, Samples: regions.Known()},
		instances: map[string]*model.Instance{}, keys: map[string]*model.Key{}, keysIn: map[keyAddress]*model.Key{}, forms: map[string]catalog.Form{},
		sourceResources: map[*hclscan.Resource]*model.Instance{},
		managedGroups:   map[string]bool{}, crns: map[*model.Instance]ibm.CRN{}, certainInstances: map[*model.Instance]bool{},
		anyCRNs: map[*model.Key]hclscan.Value{}, holdKeys: map[*model.Instance]bool{}, namedByVariable: map[string]*model.Instance{},
	}
}

func (r *registry) standIn(shape *hclscan.Shape, form catalog.Form) string {
	token := r.e.StandIn(shape)
	r.forms[token] = form
	return token
}

// normal is the form in which an ID is registered. Tokens have no case.
func normal(id string) string {
	if ibm.IsUUID(id) {
		return strings.ToLower(id)
	}
	return id
}

// instance finds or makes the instance with an ID. An empty ID makes a new stand-in.
func (r *registry) instance(id string) *model.Instance {
	id = normal(id)
	if in := r.instances[id]; in != nil {
		return in
	}
	in := &model.Instance{Entity: model.Entity{ID: id, Label: "instance " + id}}
	if !in.IsNamed() {
		in.ID, in.Label, r.certainInstances[in] = r.e.StandIn(r.uuid), "an instance that is not known", true
		r.instances[in.ID] = in
	}
	if id != "" {
		r.instances[id] = in
	}
	return in
}

// instanceIn finds the instance that a GUID or any CRN names, as ibm_kms_* do.
func (r *registry) instanceIn(a hclscan.Alternative) *model.Instance {
	if start := strings.Index(a.Text, "crn:v1:"); start >= 0 {
		if crn, ok := ibm.ParseCRN(a.Text[start:]); ok {
			in, _ := r.register(crn)
			return in
		}
	}
	in := r.instanceOrOpaque(a.Text, a.Reason)
	if a.IsAwaited {
		r.namedByVariable[a.Awaits] = in
	}
	return in
}

func (r *registry) instanceOrOpaque(id, reason string) *model.Instance {
	known := r.instances[normal(id)] != nil
	in := r.instance(id)
	if !known && !in.IsNamed() {
		in.Opaque = cmp.Or(reason, "its ID is not known")
	}
	return in
}

// register learns what a CRN says. The key is nil unless it is a key's.
func (r *registry) register(crn ibm.CRN) (*model.Instance, *model.Key) {
	in := r.instanceOrOpaque(crn.Instance, "")
	r.certainInstances[in] = true
	if r.crns[in].Service == "" {
		own := crn
		own.ResourceType, own.Resource = "", ""
		r.crns[in] = own
	}
	learn(&in.Service, crn.Service)
	learn(&in.Region, crn.Region)
	if account := crn.Account(); in.Account == "" || (account != "" && hclscan.IsLiteral(account)) {
		in.Account = account
	}
	if crn.ResourceType != "key" || crn.Resource == "" {
		return in, nil
	}
	key := r.keyIn(in, crn.Resource)
	key.Presumed = false
	if r.keys[key.ID] == nil {
		r.keys[key.ID] = key
	}
	return in, key
}

// learn settles a fact that is not yet known.
func learn(fact *model.Fact, text string) {
	if text != "" && hclscan.IsLiteral(text) && fact.Literal(model.Anywhere()) == "" {
		*fact = model.Known(text)
	}
}

// keyIn finds or makes the key with an ID in an instance, which may be nil. An
// empty ID makes a new stand-in.
func (r *registry) keyIn(in *model.Instance, id string) *model.Key {
	id = normal(id)
	if key := r.keysIn[keyAddress{in, id}]; key != nil {
		return key
	}
	if key := r.keys[id]; key != nil && !key.IsNamed() {
		return key
	}
	key := &model.Key{Entity: model.Entity{ID: id, Label: "key " + id}, Instance: in, Presumed: id != ""}
	if !key.IsNamed() {
		key.ID, key.Label = r.e.StandIn(r.uuid), "a key that is not known"
		r.keys[key.ID], r.keysIn[keyAddress{in, key.ID}] = key, key
	}
	if id != "" {
		r.keysIn[keyAddress{in, id}] = key
		if !key.IsNamed() {
			key.Opaque = "its ID is not known"
		}
	}
	return key
}

// unknownKey is the key that an unknown value names, by ID or by CRN.
func (r *registry) unknownKey(a hclscan.Alternative) *model.Key {
	key := r.keyIn(r.instanceOrOpaque(a.Text, a.Reason), a.Text)
	key.Opaque, key.Outside = cmp.Or(a.Reason, key.Opaque), a.Awaits != ""
	return key
}

// anyCRN is the CRN of a key or that of its instance, by a condition that is the same each time.
func (r *registry) anyCRN(key *model.Key) hclscan.Value {
	v, ok := r.anyCRNs[key]
	if !ok {
		v = r.e.Either(r.e.String(r.keyCRN(key)), r.e.String(r.crnOf(key.Instance).String()))
		r.anyCRNs[key] = v
	}
	return v
}

// crnOf spells an instance's CRN, with stand-ins for what is not known.
func (r *registry) crnOf(in *model.Instance) ibm.CRN {
	if r.crns[in].Service == "" {
		segment := func(fact model.Fact, shape *hclscan.Shape, form catalog.Form) string {
			if a, ok := fact.Only(model.Anywhere()); ok && model.IsWord(a.Text) && (!a.Secret || ibm.IsRegion(a.Text) || ibm.IsKMS(a.Text)) {
				return a.Text
			}
			return r.standIn(shape, form)
		}
		if in.Account == "" {
			in.Account = r.standIn(r.account, catalog.Account)
		}
		r.crns[in] = ibm.CRN{
			Cloud: "bluemix", CloudType: "public", Scope: "a/" + in.Account, Instance: in.ID,
			Service: segment(in.Service, r.service, catalog.Service), Region: segment(in.Region, r.region, catalog.Other),
		}
	}
	return r.crns[in]
}

func (r *registry) keyCRN(key *model.Key) string {
	crn := r.crnOf(key.Instance)
	crn.ResourceType, crn.Resource = "key", key.ID
	return crn.String()
}
