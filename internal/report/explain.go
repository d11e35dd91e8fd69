package report

import (
	"cmp"
	"io"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/explain"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
	"github.com/kmscheck/kmscheck/rules"
)

// Rule writes a rule's page, with its paragraphs and lists wrapped anew.
func Rule(w io.Writer, rule rules.Rule, o Options) error {
	var p page
	p.prose(o, phrase{style: bold, text: rule.Name}, plain("("+rule.Severity.String()+"): "+rule.Summary))
	words := func(text string) phrase { return phrase{text: strings.ReplaceAll(text, "\n", " "), whole: true} }
	for block := range strings.SplitSeq(strings.Trim(rule.Doc, "\n"), "\n\n") {
		p.line()
		switch {
		case strings.HasPrefix(block, "    "):
			p.line(block)
		case strings.HasPrefix(block, "- "):
			for item := range strings.SplitSeq(block[len("- "):], "\n- ") {
				p.item(o, plain("- "), words(item))
			}
		default:
			p.prose(o, words(block))
		}
	}
	return p.writeTo(w)
}

// CloudError writes what an error means, what to do about it, and the rules that anticipate it.
func CloudError(w io.Writer, e *catalog.CloudError, related []rules.Rule, o Options) error {
	var p page
	writeMeaning(&p, e, o)
	writeCauses(&p, e, "The likely causes are:", o)
	if len(related) > 0 {
		p.line()
		p.prose(o, plain("These rules find its causes before apply:"))
	}
	for _, rule := range related {
		p.item(o, plain("  - "), phrase{style: bold, text: rule.Name}, plain("("+rule.Severity.String()+"): "+rule.Summary))
	}
	return p.writeTo(w)
}

// Explanation writes each failure of a log with its causes in the code. r is
// the check that x was drawn from.
func Explanation(w io.Writer, x explain.Explanation, r validate.Report, o Options) error {
	o.noticeCode = true
	var p page
	for _, failure := range x.Failures {
		writeFailure(&p, failure, r, o)
	}
	problemLines(&p, r, o)
	var closing []string
	switch {
	case x.Failures == nil && x.OtherErrors == 0:
		closing = append(closing, "The log holds no error. Terraform writes its errors to standard error, so pipe them with 2>&1.")
	case x.Failures == nil:
		closing = append(closing, "The log holds "+Count(x.OtherErrors, "error")+", but no KMS error that kmscheck knows.")
	case x.OtherErrors > 0:
		closing = append(closing, "The log also holds "+Count(x.OtherErrors, "error")+" that kmscheck does not know.")
	}
	if r.Summary.Roots > 0 {
		closing = append(closing, coverage(r))
	}
	if x.OtherFindings > 0 {
		closing = append(closing, `Run "kmscheck" to see `+Count(x.OtherFindings, "finding")+" in other resources.")
	}
	if closing != nil {
		p.prose(o, plain(strings.Join(closing, " ")))
	}
	return p.writeTo(w)
}

func writeFailure(p *page, failure explain.Failure, r validate.Report, o Options) {
	subject, codes := "The apply", "an error that kmscheck does not know"
	if failure.Address != "" {
		subject = Escape(failure.Address)
	}
	if failure.Errors != nil {
		codes = strings.Join(each(failure.Errors, func(e *catalog.CloudError) string { return e.Code }), " and ")
	}
	p.prose(o, phrase{style: red, text: subject + " failed with " + codes + "."})
	for _, e := range failure.Errors {
		writeMeaning(p, e, o)
	}
	if failure.Errors == nil {
		p.line()
	}
	for _, f := range failure.Findings {
		writeFinding(p, []finding.Finding{f}, o)
	}
	if failure.Explained {
		return
	}
	for _, u := range failure.Unchecked {
		p.hang(o, phrase{}, len("  "), phrase{style: bold, text: "unchecked:"}, phrase{text: uncheckedText(u) + ".", whole: true}, plain(remedy(u)))
	}
	if failure.Unchecked != nil {
		p.line()
	}
	intro := "No cause was found in the code. The likely ones are:"
	switch {
	case failure.Findings != nil:
		intro = "If that is not the cause, the likely ones are:"
	case len(r.Problems) > 0:
		intro = "The code could not be checked in full. The likely causes are:"
	}
	for _, e := range failure.Errors {
		writeCauses(p, e, intro, o)
		p.line()
	}
}

func writeMeaning(p *page, e *catalog.CloudError, o Options) {
	p.prose(o, phrase{style: bold, text: e.Code + ":"}, plain(e.Meaning))
	p.line()
}

func writeCauses(p *page, e *catalog.CloudError, intro string, o Options) {
	p.prose(o, plain(intro))
	for _, cause := range e.Causes {
		p.item(o, plain("  - "), plain(cause))
	}
	p.line()
	p.line(o.paint(green, "Next, run:"))
	p.line("  ", cmp.Or(e.Next, "kmscheck --live"))
	p.prose(o, plain(cmp.Or(e.NextTells, "With IC_API_KEY set, this asks IBM Cloud about the instance, the key and its authorizations.")))
}
