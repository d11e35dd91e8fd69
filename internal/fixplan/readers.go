package fixplan

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// checkReaders says why an edit may change more than the arguments that ask for it. It is empty if it cannot.
func (p *planner) checkReaders(edit *proposal, asker *root) string {
	described := p.describe(edit, asker)
	flows := map[*root]hclscan.Flow{asker: asker.Flow(described, nil)}
	roots := []*root{asker}
	if !flows[asker].Contained {
		for _, r := range p.rootsReading(described.Expression) {
			if !slices.Contains(roots, r) {
				roots = append(roots, r)
			}
		}
		if repo := p.survey(); repo.workspace.VariableAt(described.Expression) != "" {
			if reader := repo.readerOfText(described.Expression.File); reader != "" {
				return reader + " reads it too, as a file"
			}
		}
		for _, r := range roots {
			flows[r] = r.Flow(described, p.repository.tests[r.Dir()])
		}
	}
	if len(flows[asker].Readers) == 0 && !described.HadNoColon {
		return "its way to the argument could not be followed"
	}
	wanted := demand{workspace: p.Workspace, catalog: p.Inputs.Catalog, attributes: map[string]bool{}}
	for _, r := range roots {
		if r == asker || len(flows[r].Readers) > 0 {
			edit.roots = append(edit.roots, r)
			wanted.candidates = append(wanted.candidates, p.requestsOf(r, edit)...)
		}
	}
	for _, r := range roots {
		wanted.learnAttributes(flows[r].Origins)
	}
	for _, r := range roots {
		if objection := p.checkFlow(edit, r, flows[r], wanted); objection != "" {
			if r.Dir() != asker.Dir() {
				objection = "other roots use it: in " + r.Name() + ", " + objection
			}
			return objection
		}
	}
	return ""
}

// describe says what the values that an edit replaces have in common.
func (p *planner) describe(edit *proposal, asker *root) hclscan.Change {
	described := hclscan.Change{Expression: p.Workspace.Span(edit.repair.Site), HadNoColon: true}
	for _, c := range p.requestsOf(asker, edit) {
		described.WasBlank = described.WasBlank || (!c.SplitsBareID && c.Text == "")
		described.HadNoColon = described.HadNoColon && isBareID(c)
	}
	return described
}

// requestsOf lists the faulty candidates of a root that an edit is for: those
// that ask for it, and those that fail to cut the edited value as a CRN.
func (p *planner) requestsOf(r *root, edit *proposal) []*model.Candidate {
	if r.requests == nil {
		r.requests = map[change][]*model.Candidate{}
		for _, c := range p.modelOf(r).Faulty() {
			for _, repair := range c.Repairs {
				r.requests[p.changeOf(repair)] = append(r.requests[p.changeOf(repair)], c)
			}
			if c.SplitsBareID {
				for site := range c.Trace.Sites {
					anyEdit := change{at: p.Workspace.Span(site)}
					r.requests[anyEdit] = append(r.requests[anyEdit], c)
				}
			}
		}
	}
	return slices.Concat(r.requests[edit.change], r.requests[change{at: p.Workspace.Span(edit.repair.Site)}])
}

func (p *planner) checkFlow(edit *proposal, r *root, flow hclscan.Flow, wanted demand) string {
	for _, reader := range flow.Readers {
		switch {
		case reader.Kind == hclscan.UnparsedReader:
			return reader.Range.File + " may read it and cannot be parsed"
		case reader.Kind == hclscan.ValidationReader:
			edit.validations[r] = append(edit.validations[r], reader.Validation)
		case !wanted.includesReader(reader):
			return reader.Range.String() + " reads it too"
		}
	}
	for _, origin := range flow.Origins {
		if !wanted.includesOrigin(origin) {
			return "it may also select from " + origin.Range.String() + ", where the edit is not known to be right"
		}
	}
	for _, dir := range flow.Interfaces {
		// A root's own inputs and outputs are already taken to be anybody's.
		if wrapper := p.survey().wrapperOf(dir); wrapper != "" && dir != r.Dir() {
			return paths.Relative(p.Settings.Dir, wrapper) + " may call its module with other inputs, or read its outputs"
		}
		for _, problem := range p.survey().problems {
			if p.Workspace.MayCall(problem.File, dir) {
				return problem.File + " may call its module and cannot be parsed"
			}
		}
	}
	return ""
}

// demand is what the faulty arguments that ask for an edit show about it.
type demand struct {
	workspace  *hclscan.Workspace
	catalog    *catalog.Catalog
	candidates []*model.Candidate
	// attributes are the kinds of origin that gave a faulty value.
	attributes map[string]bool
}

// passes reports whether a faulty value passed an expression inside a range.
func (d demand) passes(c *model.Candidate, at finding.Range) bool {
	span := d.workspace.Span(at)
	for site := range c.Trace.Sites {
		if span.Contains(d.workspace.Span(site)) {
			return true
		}
	}
	return false
}

func (d demand) anyPasses(at finding.Range) bool {
	return slices.ContainsFunc(d.candidates, func(c *model.Candidate) bool { return d.passes(c, at) })
}

func (d demand) learnAttributes(origins []hclscan.Origin) {
	for _, origin := range origins {
		if origin.Attribute != "" && d.anyPasses(origin.Range) {
			d.attributes[origin.Attribute] = true
		}
	}
}

func (d demand) includesOrigin(origin hclscan.Origin) bool {
	return !origin.MayBeAnything && (d.attributes[origin.Attribute] || d.anyPasses(origin.Range))
}

func (d demand) includesReader(reader hclscan.Reader) bool {
	if reader.Kind != hclscan.ArgumentReader {
		// An output that no faulty value passes is there for somebody else.
		return reader.Kind == hclscan.OutputReader && d.anyPasses(reader.Range)
	}
	return slices.ContainsFunc(d.candidates, func(c *model.Candidate) bool {
		if !reader.Computed && !c.SplitsBareID && d.hasSameFault(reader, c) {
			return true
		}
		isArgument := d.workspace.Span(c.Trace.Argument) == d.workspace.Span(reader.Range)
		if call, _ := c.Argument.Use.Resource.DescribedCall(); call != "" {
			isArgument = d.passes(c, reader.Range)
		}
		isEntry := reader.Key == "" || strings.HasSuffix("."+c.Name(), "."+reader.Key) || reader.Key == c.Trace.Key()
		return isArgument && isEntry && (!reader.Computed || d.passes(c, reader.Reference))
	})
}

// hasSameFault reports whether the catalog shows that a reader rejects c's value and needs the
// same form instead. Unlike a finding, this also holds for a block that is switched off.
func (d demand) hasSameFault(reader hclscan.Reader, c *model.Candidate) bool {
	needs := c.Argument.Spec.Needs
	if d.catalog.ParsesCRN(reader.Module) {
		return (needs == catalog.KeyCRN || needs == catalog.InstanceCRN || needs == catalog.AnyCRN) && isBareID(c)
	}
	for _, consumer := range d.catalog.ConsumersOf(reader.Type) {
		// An entry for some services only may not apply to this resource.
		if consumer.Services != "" && consumer != c.Argument.Use.Consumer {
			continue
		}
		for _, spec := range []*catalog.Argument{consumer.Instance, consumer.Key, consumer.Ring} {
			// What stands around a switched-off argument, and so whether it is read, is not known.
			if spec != nil && spec.OnlyIf == nil && spec.Needs == needs && !slices.Contains(spec.Tolerates, c.Form) && isNamed(consumer, spec, reader.Name) {
				return true
			}
		}
	}
	return false
}

// isNamed reports whether a path such as kms_config.crk_id leads to an argument of a consumer.
func isNamed(consumer *catalog.Consumer, spec *catalog.Argument, path string) bool {
	block, name := "", path
	if i := strings.LastIndex(path, "."); i >= 0 {
		block, name = path[:i], path[i+1:]
	}
	return (slices.Contains(consumer.In, block) || (consumer.In == nil && block == "")) && (spec.Name == name || slices.Contains(spec.Also, name))
}

func isBareID(c *model.Candidate) bool {
	return c.Form == catalog.KeyID || c.Form == catalog.InstanceGUID
}
