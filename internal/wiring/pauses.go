package wiring

import (
	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
)

// pauses lists the blocks that wait when they are created.
func (pr *policyReader) pauses() []*model.Pause {
	schema := catalog.Policies().Pause
	var all []*model.Pause
	byBlock := map[string]*model.Pause{}
	for r := range pr.e.Resources(func(typ string, data bool) bool { return typ == schema.Type && !data }) {
		if pr.resources.fact(r, schema.Duration) == nil {
			continue
		}
		if pause := byBlock[r.Block()]; pause != nil {
			pause.Exists = pause.Exists.Or(r.Exists())
			continue
		}
		pause := &model.Pause{Resource: r, Exists: r.Exists()}
		byBlock[r.Block()], all = pause, append(all, pause)
	}
	return all
}
