package wiring

import (
	"slices"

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

// listUnread names the inputs of unread modules that a KMS value may enter.
func (g *gapLister) listUnread(calls []hclscan.UnreadCall) {
	type place struct{ address, input string }
	listed := map[place]bool{}
	for _, call := range calls {
		inputs := make([]input, len(call.Inputs))
		for i, name := range call.Inputs {
			inputs[i] = newInput([]string{name}, true, func() []hclscan.Part { return call.Parts(name) })
		}
		entered := g.kmsInputs(inputs)
		why := model.Reason{Kind: model.UndescribedInput, Subject: call.Address}
		if !call.Described {
			why = model.Reason{Kind: model.UnreadModule, Detail: call.Reason}
			g.model.Hidden = append(g.model.Hidden, model.HiddenCall{UnreadCall: call, GetsKMSValue: entered != nil && g.kmsInputs(withoutBlanks(inputs)) != nil})
		}
		if id := (place{address: call.Address}); entered == nil && call.Missing && !listed[id] {
			listed[id], g.model.Unread = true, append(g.model.Unread, why.At(call.Address, "", call.Header))
		}
		for _, i := range entered {
			id := place{call.Address, call.Inputs[i]}
			if listed[id] {
				continue
			}
			entry := why.At(id.address, id.input, call.Place(id.input))
			listed[id], g.model.Unread = true, append(g.model.Unread, entry)
			if slices.ContainsFunc(inputs[i].parts(), func(p hclscan.Part) bool { return g.sources.isExisting(p.Text) }) {
				g.model.Unverified = append(g.model.Unverified, entry)
			}
		}
	}
}

// listUndescribed names the places in IBM's resources that a KMS value may enter, and that are not judged.
// It returns the suspect arguments that get none under the root's own values.
func (g *gapLister) listUndescribed() suspects {
	g.listUnknownParameters()
	unlisted := g.listUndescribedArguments()
	g.listUnreadPolicies()
	return unlisted
}

// listSwitchedOff is for the open model. It names such places where variables may switch them on.
func (g *gapLister) listSwitchedOff(unlisted suspects) {
	g.listUnknownParameters()
	if len(unlisted) > 0 {
		g.listArgumentsAmong(unlisted)
	}
}
