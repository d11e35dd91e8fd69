package wiring

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// suspects holds arguments outside the catalog that may get a KMS value: by each one's place, the first line of its block.
type suspects map[finding.Range]finding.Range

// listUndescribedArguments names the arguments of IBM's resources that a KMS
// value may enter, and that the catalog does not describe. It returns the suspect
// ones that get none, since other values of the variables may switch those on.
func (g *gapLister) listUndescribedArguments() suspects {
	return g.listSuspects(isSuspect, hclscan.ArgumentSearch{
		IsOrigin:         g.mayGiveKMSValue,
		IsOriginText:     func(text string) bool { return g.hasKMSValue(text, nil) },
		IsOriginVariable: func(name string) bool { return g.outside.kmsVariables["var."+name] },
	})
}

// listArgumentsAmong is listUndescribedArguments for the suspects of an earlier evaluation.
func (g *gapLister) listArgumentsAmong(earlier suspects) {
	blocks := map[finding.Range]bool{}
	for _, header := range earlier {
		blocks[header] = true
	}
	g.listSuspects(
		func(a hclscan.WrittenArgument) bool { return earlier[a.Range] == a.Header },
		hclscan.ArgumentSearch{InBlock: func(header finding.Range) bool { return blocks[header] }},
	)
}

// listSuspects lists the arguments that pick accepts and that get a KMS value. It returns those that get none.
func (g *gapLister) listSuspects(pick func(hclscan.WrittenArgument) bool, search hclscan.ArgumentSearch) (unlisted suspects) {
	read, unlisted := g.readExpressions(), suspects{}
	isOpen := func(typeName string, a hclscan.WrittenArgument) bool {
		return !read[a.Range] && !g.catalog.Describes(typeName, a.Path)
	}
	search.TypePrefix = "ibm_"
	search.Wanted = func(typ string, data bool, a hclscan.WrittenArgument) bool {
		wanted := pick(a) && isOpen(catalog.TypeName(typ, data), a)
		if wanted {
			unlisted[a.Range] = a.Header
		}
		return wanted
	}
	type place struct{ address, name string }
	listed := map[place]bool{}
	for r, arguments := range g.e.SearchArguments(search) {
		var inputs []input
		var written []finding.Range
		for _, a := range arguments {
			if isOpen(model.TypeName(r), a) && !listed[place{r.Block(), strings.Join(a.Path, ".")}] {
				inputs = append(inputs, newInput(a.Path, pick(a), func() []hclscan.Part { return partsOf(valuesOutside(r, a.Path, read)) }))
				written = append(written, a.Range)
			}
		}
		for _, i := range g.kmsInputs(inputs) {
			if id := (place{r.Block(), inputs[i].name()}); !listed[id] {
				why := model.Reason{Kind: model.UndescribedArgument, Subject: model.TypeName(r)}
				at := valuesOutside(r, inputs[i].path, read)[0].Trace().Place
				listed[id], g.model.Unread = true, append(g.model.Unread, why.At(id.address, id.name, at))
				delete(unlisted, written[i])
			}
		}
	}
	return unlisted
}

// valuesOutside lists what an argument may get, in the blocks where nothing has read it.
func valuesOutside(r *hclscan.Resource, path []string, read map[finding.Range]bool) []hclscan.Alternative {
	var values []hclscan.Alternative
	for _, block := range model.BlocksAt(r.Body(), path[:len(path)-1]) {
		if field := block.Get(path[len(path)-1]); field.IsWritten() && !read[field.Expression()] {
			values = append(values, field.Alternatives()...)
		}
	}
	return values
}

func isSuspect(a hclscan.WrittenArgument) bool {
	name := catalog.NameOf(a.Path...)
	return a.Reached || name.SaysKMS() || name.SaysTargetService() || slices.ContainsFunc(a.Keys, func(key string) bool {
		return catalog.NameOf(append(slices.Clip(a.Path), key)...).SaysKMS()
	})
}

// readExpressions holds the expressions of the arguments that are judged.
func (g *gapLister) readExpressions() map[finding.Range]bool {
	read := map[finding.Range]bool{}
	for _, u := range g.model.Uses {
		for _, a := range append(u.Arguments(), u.Account, u.Endpoint) {
			if a != nil {
				for _, c := range a.Candidates {
					read[c.Trace.Argument] = true
				}
			}
		}
	}
	return read
}

func (g *gapLister) mayGiveKMSValue(typ string, data bool, literal func(argument string) string) bool {
	source := g.catalog.Source(catalog.TypeName(typ, data))
	if source == nil || source.Is != catalog.IsInstance {
		return source != nil && (source.Is != "" || source.Reports != nil)
	}
	service := source.OfService + literal(source.Service)
	return service == "" || ibm.IsKMS(service)
}
