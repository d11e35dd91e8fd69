package wiring

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// gapLister lists what was not looked into, apart from the catalog's arguments.
type gapLister struct {
	*pass
	model     *model.Model
	sources   *sourceReader
	consumers *consumerReader
}

// listUnread names the places that a KMS value goes into and that the catalog
// does not describe, so that none passes in silence.
func (g *gapLister) listUnread(withOpenMaps []*hclscan.Resource) {
	listed := map[string]bool{}
	for _, call := range g.e.UnreadCalls() {
		if listed[call.Address] {
			continue
		}
		getsExisting := false
		inputs := slices.DeleteFunc(call.Inputs, func(input string) bool {
			getsExisting = getsExisting || call.Passes(input, g.sources.isExisting)
			return !call.Passes(input, g.sources.isKMSValue)
		})
		if !call.Described {
			g.model.Hidden = append(g.model.Hidden, model.HiddenCall{UnreadCall: call, GetsKMSValue: len(inputs) > 0})
		}
		if len(inputs) == 0 && !call.Missing {
			continue
		}
		listed[call.Address] = true
		why := model.Reason{Kind: model.UnreadModule, Detail: call.Reason}
		if call.Described {
			why = model.Reason{Kind: model.UndescribedInput, Subject: call.Address}
		}
		g.model.Unread = append(g.model.Unread, why.At(call.Address, strings.Join(inputs, ", "), call.Header))
		if getsExisting {
			g.model.Unverified = append(g.model.Unverified, g.model.Unread[len(g.model.Unread)-1])
		}
	}
	for _, r := range withOpenMaps {
		g.listUnknownParameters(r)
	}
}
