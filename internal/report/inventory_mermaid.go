package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

// InventoryMermaid writes a flowchart from instances through keys to consumers.
// A conditional use is a dotted arrow.
func InventoryMermaid(w io.Writer, r validate.Report, _ Options) error {
	var p page
	p.line("flowchart LR")
	nodes := 0
	// Identifiers are invented, so that no name has to be valid Mermaid.
	nextID := func() string {
		nodes++
		return fmt.Sprintf("n%d", nodes)
	}
	for _, root := range groups(sortedUses(r), rootLabel) {
		p.line("  subgraph ", nextID(), "[", mermaidText("root "+rootLabel(root[0])), "]")
		consumers := map[string]string{}
		for _, instance := range groups(root, instanceLabel) {
			instanceID := nextID()
			p.line("    ", instanceID, "[(", mermaidText(instanceLabel(instance[0])), ")]")
			for _, key := range groups(instance, keyLabel) {
				keyID := nextID()
				p.line("    ", instanceID, " --> ", keyID, "([", mermaidText(keyLabel(key[0])), "])")
				for _, use := range key {
					label := consumerLabel(use)
					if consumers[label] == "" {
						consumers[label] = nextID()
						p.line("    ", consumers[label], "[", mermaidText(label), "]")
					}
					arrow := " -->|"
					if use.Conditional {
						arrow = " -.->|"
					}
					text := join(" through ", argumentLabel(use), Escape(strings.Join(use.Policies, ", ")))
					p.line("    ", keyID, arrow, mermaidText(text), "| ", consumers[label])
				}
			}
		}
		p.line("  end")
	}
	for _, problem := range r.Problems {
		p.line("  ", nextID(), "{{", mermaidText("could not check: "+problemText(problem)), "}}")
	}
	if nodes == 0 {
		p.line("  ", nextID(), "[", mermaidText("no key is used"), "]")
	}
	return p.writeTo(w)
}

// mermaidText quotes a label. All but plain characters become entity codes,
// which rules out HTML, Markdown and directives.
func mermaidText(label string) string {
	var out strings.Builder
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
