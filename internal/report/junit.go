package report

import (
	"cmp"
	"encoding/xml"
	"io"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// JUnit writes a test report that agrees with the exit code: a finding that
// fails the run is a failure, and a problem is an error. What is unchecked is
// skipped.
func JUnit(w io.Writer, r validate.Report, o Options) error {
	suite := junitSuite{junitCounts: junitCounts{Name: toolName, Errors: len(r.Problems)}, Skipped: len(r.Unchecked)}
	add := func(c junitCase, file string, line int) {
		c.File, c.Line = Escape(file), line
		c.Class = cmp.Or(c.File, toolName)
		suite.Cases = append(suite.Cases, c)
	}
	for _, f := range r.Findings {
		c := junitCase{Name: join(" at ", Escape(f.Rule), place(f.File, f.Line, f.Column))}
		if o.Fails(f) {
			suite.Failures++
			c.Failure = &junitOutcome{Message: Escape(f.Message), Type: f.Severity.String(), Text: details(f)}
		} else {
			c.Output = f.Severity.String() + ": " + details(f)
		}
		add(c, f.File, f.Line)
	}
	for _, u := range r.Unchecked {
		add(junitCase{Name: join(" at ", uncheckedName(u), place(u.File, u.Line, 0)), Skipped: &junitOutcome{Message: Escape(u.Reason)}}, u.File, u.Line)
	}
	for _, p := range r.Problems {
		outcome := &junitOutcome{Message: Escape(p.Message), Type: problemRule, Text: problemText(p)}
		add(junitCase{Name: problemRule + ": " + problemText(p), Error: outcome}, p.File, p.Line)
	}
	// Some CI systems take a report without cases for a broken one.
	add(junitCase{Name: "summary", Output: closing(r)}, "", 0)
	suite.Tests = len(suite.Cases)
	return writeXML(w, junitSuites{junitCounts: suite.junitCounts, Suite: suite})
}

func writeXML(w io.Writer, document any) error {
	encoded, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(encoded)+"\n")
	return err
}
