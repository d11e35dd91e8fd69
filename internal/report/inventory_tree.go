package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/kmscheck/kmscheck/internal/link"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// node is a line of the tree, with the lines of detail and the nodes under it.
type node struct {
	label    string
	details  []string
	children []node
}

// InventoryTree writes each root's instances, their keys and what those protect, and then what has no key.
func InventoryTree(w io.Writer, r validate.Report, o Options) error {
	var p page
	sections := sectionsOf(r)
	for _, s := range sections {
		p.line(o.paint(bold, s.label()))
		p.branches("", o.sectionNodes(s))
		p.line()
	}
	problemLines(&p, r, o)
	if len(r.Problems) > 0 {
		p.WriteString(o.paint(red, "Incomplete: "+Count(len(r.Problems), "problem")+".") + " ")
	}
	for _, line := range slices.Concat(inventoryTotals(r), each(r.Notes, Escape)) {
		p.line(line)
	}
	return p.writeTo(w)
}

func (p *page) branches(prefix string, nodes []node) {
	for i, n := range nodes {
		branch, under := "├── ", prefix+"│   "
		if i == len(nodes)-1 {
			branch, under = "└── ", prefix+"    "
		}
		p.line(prefix, branch, n.label)
		for _, detail := range n.details {
			if detail != "" && len(n.children) > 0 {
				p.line(under, "│ ", detail)
			} else if detail != "" {
				p.line(under, detail)
			}
		}
		p.branches(under, n.children)
	}
}

func (o Options) sectionNodes(s *section) []node {
	var nodes []node
	for _, keys := range s.byInstance() {
		nodes = append(nodes, node{label: o.paint(blue, keys[0].instanceLabel()), children: each(keys, o.keyNode)})
	}
	for _, status := range []validate.Status{validate.StatusUnprotected, validate.StatusUnknown} {
		rows := slices.DeleteFunc(slices.Clone(s.unprotected), func(row validate.Unprotected) bool { return row.Status != status })
		heading := o.paint(red, "not protected by a key of yours")
		if status == validate.StatusUnknown {
			heading = o.paint(yellow, "not known to be protected")
		}
		if len(rows) > 0 {
			nodes = append(nodes, node{label: heading, children: each(rows, o.unprotectedNode)})
		}
	}
	if len(s.unread) > 0 {
		nodes = append(nodes, node{label: o.paint(yellow, "modules that were not read"), children: each(s.unread, func(call validate.UnreadModule) node {
			return node{label: join(" at ", Escape(call.Address), place(call.File, call.Line, 0))}
		})})
	}
	return nodes
}

// aside styles a line of detail, and leaves an empty one empty.
func (o Options) aside(s style, text string) string {
	if text == "" {
		return ""
	}
	return o.paint(s, text)
}

func (o Options) keyNode(g *keyGroup) node {
	n := node{label: o.paint(green, g.label()), children: each(g.uses, o.useNode)}
	key := g.profile
	if key == nil {
		n.label = o.paint(yellow, g.label())
		return n
	}
	usage := map[validate.Usage]string{validate.Unused: "unused: ", validate.UnusedHere: "unused here, but "}[key.Usage]
	n.details = append(n.details, o.aside(yellow, usage+Escape(key.Detail)))
	lifecycle := ""
	if key.Managed || key.ForceDelete != validate.Unknown {
		lifecycle = fmt.Sprintf("prevent_destroy: %s; force_delete: %s", key.PreventDestroy, key.ForceDelete)
	}
	for _, text := range []string{"rotation: " + safeguardText(key.Rotation), "dual authorization: " + safeguardText(key.DualAuthorization), lifecycle} {
		n.details = append(n.details, o.aside(faint, Escape(o.shorten(text))))
	}
	n.details = append(n.details, o.difference(key.Difference))
	return n
}

func (o Options) useNode(use validate.Protection) node {
	details := []string{o.aside(faint, join(" at ", argumentLabel(use), place(use.File, use.Line, 0))), o.aside(faint, Escape(use.Detail))}
	for _, policy := range use.Policies {
		details = append(details, o.paint(faint, "through "+Escape(policy)))
	}
	if len(use.Policies) == 0 && use.NeedsPolicy {
		details = append(details, o.paint(faint, "no authorization found"))
	}
	return node{label: consumerLabel(use), details: append(details, o.aside(yellow, Escape(notCoveredText(use))), o.difference(use.Difference))}
}

func (o Options) unprotectedNode(row validate.Unprotected) node {
	return node{label: Escape(row.Consumer), details: []string{
		o.aside(faint, join(" at ", Escape(row.Argument), place(row.File, row.Line, 0))), qualified(row.Detail, row.Rule), o.difference(row.Difference),
	}}
}

func (o Options) difference(text string) string {
	return o.aside(yellow, Escape(prefixed("state: ", text)))
}

// keysInUse counts a key once, however many roots get it through its root's state.
func keysInUse(r validate.Report) int {
	isMade := map[string]bool{}
	for _, key := range r.Keys {
		isMade[link.LabelIn(key.Key, link.Label(key.Root, key.Environment))] = key.Managed
	}
	used := map[[2]string]bool{}
	for _, use := range r.Inventory {
		switch own := link.LabelIn(use.Key, link.Label(use.Root, use.Environment)); {
		case isMade[use.Key]:
			used[[2]string{use.Key}] = true
		case isMade[own]:
			used[[2]string{own}] = true
		default:
			used[[2]string{own, use.Instance}] = true
		}
	}
	return len(used)
}

// inventoryTotals counts the rows, a sentence to a line.
func inventoryTotals(r validate.Report) []string {
	differences := 0
	uses, lacks, usages := map[validate.Status]int{}, map[validate.Status]int{}, map[validate.Usage]int{}
	countDifference := func(c validate.Comparison) {
		if c != "" && c != validate.SameInState {
			differences++
		}
	}
	partly := map[[3]string]bool{}
	for _, use := range r.Inventory {
		uses[use.Status]++
		if countDifference(use.State); len(use.NotCovered) > 0 {
			partly[[3]string{use.Root, use.Environment, use.Consumer}] = true
		}
	}
	for _, row := range r.Unprotected {
		lacks[row.Status]++
		countDifference(row.State)
	}
	for _, key := range r.Keys {
		usages[key.Usage]++
		countDifference(key.State)
	}
	sentence := func(lead string, parts ...string) string {
		if text := join(", ", parts...); text != "" {
			return lead + text + "."
		}
		return ""
	}
	lines := []string{
		fmt.Sprintf("%s of %s in %s.", Count(len(r.Inventory), "use"), Count(keysInUse(r), "key"), Count(rootModules(r), "root")),
		sentence("Of those uses: ", counted(uses[validate.StatusUnknown], "with a key that is not known"),
			counted(uses[validate.StatusConditional], "conditional"), counted(uses[validate.StatusPlanned], "only planned")),
		sentence("Gaps: ", counted(lacks[validate.StatusUnprotected], "not protected"), counted(len(partly), "protected only in part"),
			counted(lacks[validate.StatusUnknown], "not known to be protected")),
		sentence("Keys: ", counted(usages[validate.Unused], "unused"), counted(usages[validate.UnusedHere], "unused here but perhaps used elsewhere")),
		sentence("State: ", counted(differences, "not as in the code")),
	}
	if n := len(r.UnreadModules); n > 0 {
		lines = append(lines, "Not read: "+Count(n, "module call")+", whose resources may be missing here (run terraform init).")
	}
	if len(r.Unchecked) > 0 {
		lines = append(lines, fmt.Sprintf("%d unchecked (kmscheck --verbose says why).", len(r.Unchecked)))
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
