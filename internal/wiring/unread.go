package wiring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// listUnread names the places that a KMS value goes into and that the catalog
// does not describe, so that none passes in silence.
func (b *builder) listUnread() {
	listed := map[string]bool{}
	for _, call := range b.e.UnreadCalls() {
		if listed[call.Address] {
			continue
		}
		getsExisting := false
		inputs := slices.DeleteFunc(call.Inputs, func(input string) bool {
			getsExisting = getsExisting || call.Passes(input, b.isExisting)
			return !call.Passes(input, b.isKMSValue)
		})
		if !call.Described {
			b.model.Hidden = append(b.model.Hidden, model.HiddenCall{UnreadCall: call, GetsKMSValue: len(inputs) > 0})
		}
		if len(inputs) == 0 && !call.Missing {
			continue
		}
		if listed[call.Address] = true; call.Described {
			call.Reason = "the catalog does not describe this input of " + call.Address + ": run terraform init to have the module read"
		}
		b.model.Unread = append(b.model.Unread, finding.Unchecked{
			Address: call.Address, Argument: strings.Join(inputs, ", "), File: call.Header.File, Line: call.Header.Line, Reason: call.Reason,
		})
		if getsExisting {
			b.model.Unverified = append(b.model.Unverified, b.model.Unread[len(b.model.Unread)-1])
		}
	}
	for _, r := range b.openMaps {
		for _, name := range b.Catalog.OpenMapsOf(typeName(r)) {
			for _, block := range r.Body().Blocks(name) {
				b.listUnknownParameters(r, name, block)
			}
		}
	}
}

func (b *builder) listUnknownParameters(r *hclscan.Resource, mapName string, block hclscan.Field) {
	for _, name := range block.Names() {
		if slices.ContainsFunc(b.Catalog.ConsumersOf(typeName(r)), func(c *catalog.Consumer) bool {
			return ((c.Key != nil && c.Key.Name == name) || (c.Instance != nil && c.Instance.Name == name)) && c.In != nil && b.serves(c, r)
		}) {
			continue
		}
		for _, a := range block.Get(name).Alternatives() {
			if a.Holds(b.isKMSValue) {
				place := a.Trace().Place
				if block.IsSecretName(name) {
					name = "(sensitive)"
				}
				b.model.Unread = append(b.model.Unread, finding.Unchecked{
					Address: address(r), Argument: mapName + "." + name, File: place.File, Line: place.Line,
					Reason: "the catalog does not know whether this service reads a parameter of this name, or in which form",
				})
				break
			}
		}
	}
}

// isExisting reports whether a text names a key or a KMS instance that this configuration does not create.
func (b *builder) isExisting(text string, _ *hclscan.Resource) bool {
	if !b.isKMSValue(text, nil) {
		return false
	}
	if crn, ok := ibm.ParseCRN(text); ok {
		text = cmp.Or(crn.Resource, crn.Instance)
	}
	key, in := b.keys[normal(text)], b.instances[normal(text)]
	return (key == nil || !key.New) && (in == nil || !in.New)
}

// isKMSValue reports whether a text or a whole resource names a key or a KMS instance.
func (b *builder) isKMSValue(text string, whole *hclscan.Resource) bool {
	if whole != nil {
		source := b.Catalog.Source(typeName(whole))
		if source == nil || source.Is != catalog.IsInstance {
			return source != nil && source.Is != ""
		}
		return ibm.IsKMS(source.OfService) || ibm.IsKMS(b.fact(whole, source.Service).Literal(model.Anywhere()))
	}
	if crn, ok := ibm.ParseCRN(text); ok {
		return ibm.IsKMS(crn.Service) || crn.ResourceType == "key"
	}
	in := b.instances[normal(text)]
	return b.keys[normal(text)] != nil || (in != nil && ibm.IsKMS(in.Service.Literal(model.Anywhere())))
}
