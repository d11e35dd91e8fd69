package survey

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// holderReader reads the resources that could take a key, whether or not they get one.
type holderReader struct {
	*surveyor
	uses map[*hclscan.Resource][]*model.Use
	// integrations are the consumers that give a key to another resource, and integrated their uses.
	integrations []*catalog.Consumer
	integrated   []*model.Use
	// getsUnread and keyedOnly hold addresses of blocks and of described calls.
	getsUnread, keyedOnly map[string]bool
}

func newHolderReader(s *surveyor, keyedOnly map[string]bool) *holderReader {
	hr := &holderReader{surveyor: s, uses: map[*hclscan.Resource][]*model.Use{}, getsUnread: map[string]bool{}, keyedOnly: keyedOnly}
	hr.integrations = slices.DeleteFunc(s.catalog.Consumers(), func(c *catalog.Consumer) bool { return !isIntegration(c) })
	for _, u := range s.model.Uses {
		if hr.uses[u.Resource] = append(hr.uses[u.Resource], u); isIntegration(u.Consumer) {
			hr.integrated = append(hr.integrated, u)
		}
	}
	for _, unread := range s.model.Unread {
		if kind := model.ReasonKind(unread.Kind); kind == model.UndescribedInput || kind == model.UndescribedArgument || kind == model.UnknownParameter {
			hr.getsUnread[unread.Address] = true
		}
	}
	return hr
}

func isIntegration(c *catalog.Consumer) bool { return c.Stores != nil && c.Stores.InstanceOf != "" }

func (hr *holderReader) encrypting(typ string) []*catalog.Consumer {
	return slices.DeleteFunc(hr.catalog.ConsumersOf(typ), func(c *catalog.Consumer) bool { return !c.Encrypts })
}

func (hr *holderReader) holders() []*model.Holder {
	var all []*model.Holder
	matched := map[string]bool{}
	for r := range hr.e.Resources(func(typ string, data bool) bool { return len(hr.encrypting(catalog.TypeName(typ, data))) > 0 }) {
		matched[r.Address()] = true
		all = append(all, hr.holder(r))
	}
	for _, record := range hr.UnmatchedRecords(matched) {
		all = append(all, hr.recordedHolder(record))
	}
	return slices.DeleteFunc(all, func(h *model.Holder) bool { return h.Slots == nil })
}

func (hr *holderReader) holder(r *hclscan.Resource) *model.Holder {
	h := &model.Holder{Resource: r, Label: r.Label(), Address: model.Address(r), GetsUnreadValue: hr.getsUnread[model.Address(r)]}
	presence, record := hr.Presence(r)
	h.Presence = presence
	for _, consumer := range hr.encrypting(model.TypeName(r)) {
		if !hr.Serves(consumer, r) {
			continue
		}
		s := newSlot(consumer)
		s.Uses = slices.DeleteFunc(slices.Clone(hr.uses[r]), func(u *model.Use) bool { return u.Consumer != consumer })
		if consumer.Stores == nil || isIntegration(consumer) || hr.keyedOnly[h.Address] {
			s.Store, s.MayTake, s.Takes = nil, r.Exists(), r.Exists()
		} else {
			hr.readStore(s, r, consumer)
		}
		if record != nil {
			hr.readRecordedKeys(s, record, consumer)
		}
		h.Slots = append(h.Slots, s)
	}
	for _, consumer := range hr.integrations {
		if hr.Fact(r, "service").Matches(r.Exists(), catalog.Pattern(consumer.Stores.InstanceOf)) && !hr.isIntegrated(r, consumer) {
			s := newSlot(consumer)
			s.Argument = consumer.Types[0]
			hr.readBlock(s, r, r.Body(), hclscan.Never())
			h.Slots = append(h.Slots, s)
		}
	}
	h.Misdirected = slices.DeleteFunc(slices.Clone(hr.uses[r]), func(u *model.Use) bool {
		return u.Consumer.Encrypts || u.Consumer.Ignores == nil || len(u.Key.Given()) == 0
	})
	return h
}

func newSlot(consumer *catalog.Consumer) *model.Slot {
	never := hclscan.Never()
	s := &model.Slot{Argument: consumer.Key.Name, Store: consumer.Stores, MayTake: never, Takes: never, Keyless: never, Bare: never}
	if consumer.In != nil {
		s.Argument = consumer.In[0] + "." + s.Argument
	}
	return s
}

// isIntegrated reports whether a consumer of this root may give a key to an instance.
func (hr *holderReader) isIntegrated(r *hclscan.Resource, consumer *catalog.Consumer) bool {
	if hr.catalog.Source(model.TypeName(r)) == nil {
		return false
	}
	made := hr.InstanceMadeBy(r)
	return slices.ContainsFunc(hr.integrated, func(u *model.Use) bool {
		return u.Consumer == consumer && slices.ContainsFunc(u.Needs, func(need model.Need) bool { return need.Instance.Same(made) != model.No })
	})
}

func (hr *holderReader) readStore(s *model.Slot, r *hclscan.Resource, consumer *catalog.Consumer) {
	body, anyKeyed := hr.Body(r), hclscan.Never()
	for _, path := range consumer.Paths() {
		for _, block := range model.BlocksAt(body, path) {
			keyed := hclscan.Never()
			for _, name := range consumer.Key.Names() {
				for _, a := range block.Get(name).Alternatives() {
					if model.IsBlank(a) || (consumer.Key.None != "" && a.Text == consumer.Key.None) {
						s.Default = cmp.Or(s.Default, a.Default)
					} else {
						keyed = keyed.Or(a.When)
					}
				}
			}
			if anyKeyed = anyKeyed.Or(keyed); s.Store.PerBlock {
				hr.readBlock(s, r, block, keyed)
			}
		}
	}
	if !s.Store.PerBlock {
		hr.readBlock(s, r, body, anyKeyed)
	}
}

// readBlock adds one store to a slot. Keyed holds where the code gives it a key.
func (hr *holderReader) readBlock(s *model.Slot, r *hclscan.Resource, block hclscan.Field, keyed hclscan.Condition) {
	fact := func(path string) model.Fact {
		if inner, ok := strings.CutPrefix(path, "./"); ok {
			return model.FactAt(block, inner)
		}
		return hr.Fact(r, path)
	}
	isOwn := func(a hclscan.Alternative) model.Match {
		from := a.Trace().Resource
		return model.MatchOf(from != nil && !from.IsData() && len(hr.encrypting(from.Type())) > 0)
	}
	addStore(s, block.Exists(), keyed, fact, isOwn)
}

// addStore judges one store by the facts around it. isOwn says whether a value names a resource of this root.
func addStore(s *model.Slot, exists, keyed hclscan.Condition, fact func(path string) model.Fact, isOwn func(hclscan.Alternative) model.Match) {
	takes, mayTake := exists, exists
	for _, path := range slices.Sorted(maps.Keys(s.Store.OnlyIf)) {
		must, may := where(exists, fact(path), matching(s.Store.OnlyIf[path]))
		// A module's description may leave out the argument.
		if takes = takes.And(must); !fact(path).IsUnset() {
			mayTake = mayTake.And(may)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.Store.Unless)) {
		must, may := where(exists, fact(path), matching(s.Store.Unless[path]))
		takes, mayTake = takes.Without(may), mayTake.Without(must)
	}
	bare := takes.Without(keyed)
	for i, path := range slices.Concat(s.Store.InheritsFrom, s.Store.InheritsFromOwn) {
		test := isOwn
		if i < len(s.Store.InheritsFrom) {
			test = matching("*")
		}
		if _, inherits := where(bare, fact(path), test); inherits.Possible() {
			bare, s.Source = bare.Without(inherits), strings.TrimPrefix(path, "./")
		}
	}
	s.MayTake, s.Takes = s.MayTake.Or(mayTake), s.Takes.Or(takes)
	s.Keyless, s.Bare = s.Keyless.Or(mayTake.Without(keyed)), s.Bare.Or(bare)
}

// recordedHolder reads an object that only the state has.
func (hr *holderReader) recordedHolder(record *tfjson.Resource) *model.Holder {
	h := &model.Holder{Label: record.Address, Address: record.Block, Presence: model.OnlyInState}
	fact := func(path string) model.Fact { return model.Known(strings.Join(record.Before.TextsAt(path), ",")) }
	for _, consumer := range hr.encrypting(record.Type) {
		if service := fact("service"); consumer.Services != "" && service != nil && !service.Matches(model.Anywhere(), consumer.Services) {
			continue
		}
		s := newSlot(consumer)
		if hr.readRecordedKeys(s, record, consumer); s.Store != nil && !isIntegration(consumer) && !s.Store.PerBlock && s.Recorded == nil {
			addStore(s, model.Anywhere(), hclscan.Never(), fact, func(hclscan.Alternative) model.Match { return model.No })
		}
		h.Slots = append(h.Slots, s)
	}
	return h
}

func (hr *holderReader) readRecordedKeys(s *model.Slot, record *tfjson.Resource, consumer *catalog.Consumer) {
	s.Recorded = hr.RecordedKeys(record, consumer)
	topLevel, _, _ := strings.Cut(s.Argument, ".")
	change := hr.catalog.ChangeOf(record.Type, topLevel)
	s.IsRecorded = s.Recorded != nil || change == nil || !change.Unrecorded
}
