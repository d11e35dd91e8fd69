package wiring

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/tfjson"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// change reads what a consumer that is to stay uses now, in the block at a path.
func (cr *consumerReader) change(u *model.Use, block hclscan.Field, path []string) *model.Change {
	r, consumer := u.Resource, u.Consumer
	record := cr.resources.existing(r)
	if record == nil || consumer.Key == nil {
		return nil
	}
	topLevel := func(name string) string { return append(slices.Clip(path), name)[0] }
	isAccepted := func(a *catalog.Argument) bool {
		return a != nil && slices.ContainsFunc(a.Names(), func(name string) bool { return r.Ignores(topLevel(name)) })
	}
	c := &model.Change{
		Spec:     cr.catalog.ChangeOf(model.TypeName(r), topLevel(consumer.Key.Name)),
		Accepted: isAccepted(consumer.Key), InstanceAccepted: isAccepted(consumer.Instance),
	}
	before, after := record.Before.Blocks(path), record.After.Blocks(path)
	if c.Spec != nil && cr.resources.replacedFor(r, record, c.Spec.ReplacedBy) != nil {
		return nil
	}
	if c.Spec != nil && c.Spec.MatchedBy != "" && block.IsWritten() {
		name := model.Fact(block.Get(c.Spec.MatchedBy).Alternatives()).Literal(block.Exists())
		isOther := func(b tfjson.Block) bool { return name == "" || b(c.Spec.MatchedBy) != name }
		if before, after = slices.DeleteFunc(before, isOther), slices.DeleteFunc(after, isOther); len(before) == 0 {
			return nil
		}
	}
	for _, text := range recordedTexts(before, consumer.Instance) {
		c.Instance = cr.ids.instanceIn(hclscan.Alternative{Text: text})
	}
	for _, text := range recordedTexts(before, consumer.Key) {
		key := cr.ids.keys[normal(text)]
		if crn, ok := ibm.ParseCRN(text); ok && crn.Resource != "" {
			_, key = cr.ids.register(crn)
		} else if key == nil {
			key = cr.ids.keyIn(c.Instance, text)
		}
		// Of several blocks, the one that matters is the one whose key is going.
		if c.Key == nil || (key != nil && key.Planned != model.Kept) {
			c.Key, c.Stays = key, slices.Contains(recordedTexts(after, consumer.Key), text)
		}
	}
	return c
}

// recordedTexts lists what the blocks have for an argument, which may be nil.
func recordedTexts(blocks []tfjson.Block, a *catalog.Argument) []string {
	if a == nil {
		return nil
	}
	var texts []string
	for _, block := range blocks {
		for _, name := range a.Names() {
			if text := block(name); text != "" && text != a.None {
				texts = append(texts, text)
			}
		}
	}
	return texts
}
