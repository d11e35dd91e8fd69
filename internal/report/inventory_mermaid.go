package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

const (
	// Mermaid draws nothing beyond these, its default maxTextSize and maxEdges.
	mermaidCharacters = 50_000
	mermaidEdges      = 500
	// mermaidFrame is room for a diagram's first and last lines.
	mermaidFrame = 100
	// mermaidLabelLength lets the longest path fit in a diagram, even if each character needs an entity code.
	mermaidLabelLength = 600
)

// InventoryMermaid writes a flowchart from instances through keys to consumers,
// or several if one would be too large to draw. A use that is not certain is a
// dotted arrow, and no arrow leads from a key to what it does not protect.
func InventoryMermaid(w io.Writer, r validate.Report, _ Options) error {
	var paths []chartPath
	for _, s := range sectionsOf(r) {
		paths = append(paths, chartPaths(s)...)
	}
	for _, problem := range r.Problems {
		paths = append(paths, chartPath{nodes: []chartNode{{shape: hexagon, label: "could not check: " + problemText(problem)}}})
	}
	if len(paths) == 0 {
		paths = []chartPath{{nodes: []chartNode{{shape: box, label: "no key is used"}}}}
	}
	charts := []*chart{newChart()}
	for _, path := range paths {
		if !charts[len(charts)-1].add(path) {
			charts = append(charts, newChart())
			charts[len(charts)-1].add(path)
		}
	}
	var p page
	for i, c := range charts {
		if i > 0 {
			p.line()
		}
		if p.line("flowchart LR"); len(charts) > 1 {
			p.line(fmt.Sprintf("  %%%% part %d of %d", i+1, len(charts)))
		}
		if p.WriteString(c.text.String()); c.section != nil {
			p.line("  end")
		}
	}
	return p.writeTo(w)
}

// A shape is the format of a node's label.
const (
	box      = "[%s]"
	cylinder = "[(%s)]"
	stadium  = "([%s])"
	hexagon  = "{{%s}}"
)

// chartPath is a chain of nodes, which is drawn whole in one diagram.
type chartPath struct {
	// section is nil outside all roots.
	section *section
	nodes   []chartNode
}

type chartNode struct {
	shape, label string
	// arrow leads from the node before. Where it is empty, a plain one is drawn
	// once, and the node belongs to that one alone.
	arrow string
}

func chartPaths(s *section) []chartPath {
	var paths []chartPath
	add := func(nodes ...chartNode) { paths = append(paths, chartPath{s, nodes}) }
	for _, g := range s.keys {
		instance, key := chartNode{shape: cylinder, label: g.instanceLabel()}, chartNode{shape: stadium, label: keySummary(g)}
		if len(g.uses) == 0 {
			add(instance, key)
		}
		for _, use := range g.uses {
			arrow := "-->"
			if use.Conditional || (use.Status != "" && use.Status != validate.StatusProtected) {
				arrow = "-.->"
			}
			text := join(" through ", argumentLabel(use), Escape(strings.Join(use.Policies, ", ")))
			label := join(", ", consumerLabel(use), Escape(notCoveredText(use)))
			add(instance, key, chartNode{shape: box, label: label, arrow: arrow + "|" + mermaidText(join(", ", text, Escape(use.Difference))) + "|"})
		}
	}
	for _, row := range s.unprotected {
		heading := "not protected"
		if row.Status == validate.StatusUnknown {
			heading = "not known to be protected"
		}
		add(chartNode{shape: hexagon, label: heading}, chartNode{shape: box, label: Escape(row.Consumer), arrow: "--x|" + mermaidText(Escape(row.Detail)) + "|"})
	}
	for _, call := range s.unread {
		add(chartNode{shape: hexagon, label: "not read: " + Escape(call.Address)})
	}
	return paths
}

func keySummary(g *keyGroup) string {
	key := g.profile
	if key == nil {
		return g.label()
	}
	usage := map[validate.Usage]string{validate.Unused: "unused", validate.UnusedHere: "may be used elsewhere"}[key.Usage]
	rotation := safeguardText(validate.Safeguard{Enabled: key.Rotation.Enabled, Months: key.Rotation.Months})
	return join(", ", g.label(), usage, Escape("rotation "+rotation), Escape("dual authorization "+string(key.DualAuthorization.Enabled)))
}

// chart is one diagram. Its identifiers are invented, so that no name has to be valid Mermaid.
type chart struct {
	text         strings.Builder
	nodes, edges int
	// section is the open subgraph, and ids holds the nodes in it.
	section *section
	ids     map[nodeIn]string
}

// nodeIn identifies a node by its looks, and by the node that it belongs to.
type nodeIn struct{ owner, shape, label string }

func newChart() *chart { return &chart{ids: map[nodeIn]string{}} }

// add draws the parts of a path that are not there yet. If they do not fit, it
// returns false, and the chart takes no more.
func (c *chart) add(path chartPath) bool {
	var lines page
	nextID := func() string {
		c.nodes++
		return fmt.Sprintf("n%d", c.nodes)
	}
	indent := "  "
	if path.section != c.section {
		if clear(c.ids); c.section != nil {
			lines.line("  end")
		}
		if path.section != nil {
			lines.line("  subgraph ", nextID(), "[", mermaidText("root "+path.section.label()), "]")
		}
	}
	if path.section != nil {
		indent = "    "
	}
	previous := ""
	for _, n := range path.nodes {
		in := nodeIn{shape: n.shape, label: n.label}
		if n.arrow == "" {
			in.owner = previous
		}
		if c.ids[in] == "" {
			c.ids[in] = nextID()
			if in.owner != "" {
				c.edges++
			}
			lines.line(indent, join(" --> ", in.owner, c.ids[in]), fmt.Sprintf(n.shape, mermaidText(n.label)))
		}
		if n.arrow != "" {
			c.edges++
			lines.line(indent, previous, " ", n.arrow, " ", c.ids[in])
		}
		previous = c.ids[in]
	}
	// Bytes are never fewer than the characters that Mermaid counts.
	if c.edges > mermaidEdges || c.text.Len()+lines.Len()+mermaidFrame > mermaidCharacters {
		return false
	}
	c.section = path.section
	c.text.WriteString(lines.String())
	return true
}

// mermaidText quotes a label. All but plain characters become entity codes,
// which rules out HTML, Markdown and directives.
func mermaidText(label string) string {
	var out strings.Builder
	if runes := []rune(label); len(runes) > mermaidLabelLength {
		label = string(runes[:mermaidLabelLength/2]) + "..." + string(runes[len(runes)-mermaidLabelLength/2:])
	}
	for _, r := range label {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" _-.,/()", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	if out.Len() == 0 {
		return `" "`
	}
	return `"` + out.String() + `"`
}
