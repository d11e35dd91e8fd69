package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

// markdownBudget keeps a job summary under the 1 MiB at which GitHub drops it.
const markdownBudget = 900 << 10

// Markdown writes a GitHub job summary. Whatever came from the scanned files is
// inside code fences, where it cannot become a link, an image or a mention.
func Markdown(w io.Writer, r validate.Report, _ Options) error {
	var p page
	p.line("## ", toolName)
	p.line()
	p.line("**", verdict(r), "** ", join(" ", counts(r), gapSentences(r)))

	omitted := 0
	section := func(heading, body, footer string) bool {
		if p.Len()+len(heading)+3*len(body) > markdownBudget {
			return false
		}
		p.line()
		p.WriteString(heading + fenced(body) + footer)
		return true
	}
	list := func(heading string, lines []string, footer string) {
		// Halve a list until it fits, so that its start is always shown.
		n := len(lines)
		for n > 0 && !section(heading, strings.Join(lines[:n], "\n"), footer) {
			n /= 2
		}
		omitted += len(lines) - n
	}

	if text := join("\n", environments(r), notes(r)); text != "" {
		list("", strings.Split(text, "\n"), "")
	}
	list("### Could not check\n\n", each(r.Problems, problemText), "")
	for _, f := range r.Findings {
		var body page
		body.line(Escape(f.Message))
		body.line()
		findingBody(&body, f, Options{Verbose: true})
		heading := fmt.Sprintf("### %s: `%s`\n\n", f.Severity, strings.ReplaceAll(Escape(f.Rule), "`", "'"))
		if !section(heading, body.String(), "") {
			omitted++
		}
	}
	list(fmt.Sprintf("<details><summary>%d unchecked</summary>\n\n", len(r.Unchecked)), each(r.Unchecked, uncheckedText), "\n</details>\n")
	if omitted > 0 {
		p.line()
		p.line(fmt.Sprintf("%d more did not fit here. The text and JSON reports have them all.", omitted))
	}
	return p.writeTo(w)
}

// fenced wraps text in a fence that is longer than any run of backticks in it.
func fenced(text string) string {
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "text\n" + strings.TrimSuffix(text, "\n") + "\n" + fence + "\n"
}

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
