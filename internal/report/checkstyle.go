package report

import (
	"cmp"
	"encoding/xml"
	"io"
	"maps"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

type checkstyleReport struct {
	XMLName xml.Name         `xml:"checkstyle"`
	Version string           `xml:"version,attr"`
	Files   []checkstyleFile `xml:"file"`
}

type checkstyleFile struct {
	Name   string            `xml:"name,attr"`
	Errors []checkstyleError `xml:"error"`
}

type checkstyleError struct {
	Line     int    `xml:"line,attr"`
	Column   int    `xml:"column,attr,omitempty"`
	Severity string `xml:"severity,attr"`
	Message  string `xml:"message,attr"`
	Source   string `xml:"source,attr"`
}

// Checkstyle writes Checkstyle's XML. A problem is an error, filed under "."
// if it has no file.
func Checkstyle(w io.Writer, r validate.Report, _ Options) error {
	byFile := map[string][]checkstyleError{}
	add := func(file string, e checkstyleError) {
		name := cmp.Or(Escape(file), ".")
		e.Source = toolName + "." + e.Source
		byFile[name] = append(byFile[name], e)
	}
	for _, f := range r.Findings {
		severity := f.Severity.String()
		if f.Severity == finding.Notice {
			severity = "info"
		}
		add(f.File, checkstyleError{Line: f.Line, Column: f.Column, Severity: severity, Message: details(f), Source: Escape(f.Rule)})
	}
	for _, p := range r.Problems {
		add(p.File, checkstyleError{Line: p.Line, Severity: "error", Message: Escape(p.Message), Source: problemRule})
	}
	document := checkstyleReport{Version: "4.3"}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		document.Files = append(document.Files, checkstyleFile{Name: name, Errors: byFile[name]})
	}
	return writeXML(w, document)
}
