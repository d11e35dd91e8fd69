package applylog

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
)

const (
	// Once an error's text passes maxText it is searched, and only its last overlap bytes are kept.
	maxText = 256 << 10
	overlap = 1 << 10

	boxTop, boxSide, boxBottom = "╷", "│", "╵"
)

var (
	// colour also matches ESC as it is spelled out by pagers and browsers.
	colour  = regexp.MustCompile(`(?:\x1b|\^\[|␛)\[[0-9;?]*[A-Za-z]`)
	heading = regexp.MustCompile(`(?:^|[\s│|\]"])(Error|Warning): `)
	// sourceLine is a line of the user's code that Terraform quotes.
	sourceLine = regexp.MustCompile(`^\d+: `)
	digits     = regexp.MustCompile(`\d+`)
)

// splitter cuts a log into Terraform's diagnostics.
type splitter struct {
	matcher matcher
	log     Log
	// open is the diagnostic that is being read, if any.
	open *diagnostic
	// loose is the start of the text outside every diagnostic. It counts only if the
	// log has no errors and no sign of success, as when just a message was copied.
	loose     diagnostic
	looseSize int
	succeeded bool
}

type diagnostic struct {
	isWarning bool
	// margin is what stood before the heading, such as a time and a job's name.
	// The other lines have it too, with other digits.
	margin   []string
	resource Resource
	text     []byte
	found    []*catalog.CloudError
}

func (s *splitter) add(line string) {
	if strings.ContainsAny(line, "\x1b^␛") {
		line = colour.ReplaceAllString(line, "")
	}
	if strings.TrimSpace(line) == "" {
		return
	}
	s.log.Empty = false
	if s.addJSON(line) {
		return
	}
	if strings.HasSuffix(strings.TrimSpace(line), boxTop) || strings.HasSuffix(strings.TrimSpace(line), boxBottom) {
		s.close()
		return
	}
	if s.open != nil {
		// A message may hold "Error: " too, so only one that starts its line is a heading.
		rest, sameMargin := s.open.cutMargin(line)
		if !startsWithHeading(rest) && (sameMargin || !heading.MatchString(line)) {
			s.open.add(rest, s.matcher)
			return
		}
		s.close()
	}
	if at := findHeading(line); at >= 0 {
		s.open = &diagnostic{isWarning: line[at] == 'W', margin: strings.Fields(digits.ReplaceAllString(line[:at], "0"))}
		s.open.add(line[at:], s.matcher)
		return
	}
	s.succeeded = s.succeeded || strings.Contains(line, " complete! Resources: ")
	if s.looseSize < maxText {
		s.looseSize += len(line)
		s.loose.add(line, s.matcher)
	}
}

// findHeading returns where "Error: " or "Warning: " starts, or -1.
func findHeading(line string) int {
	// Most lines of a long log have neither, and this is much quicker than the pattern.
	if strings.Contains(line, "Error: ") || strings.Contains(line, "Warning: ") {
		if at := heading.FindStringSubmatchIndex(line); at != nil {
			return at[2]
		}
	}
	return -1
}

func startsWithHeading(line string) bool { return findHeading(line) == 0 }

// addJSON takes a line of "terraform apply -json", and reports whether it was one.
func (s *splitter) addJSON(line string) bool {
	start := strings.IndexByte(line, '{')
	if start < 0 || !strings.Contains(line, `"@level"`) {
		return false
	}
	var message struct {
		Diagnostic struct {
			Severity, Summary, Detail, Address string
			Snippet                            struct{ Context string }
		}
	}
	if json.Unmarshal([]byte(line[start:]), &message) != nil {
		return false
	}
	s.close()
	if d := message.Diagnostic; d.Severity == "error" {
		resource := cmp.Or(resourceIn("with "+d.Address+","), resourceIn(", in "+d.Snippet.Context))
		s.open = &diagnostic{resource: resource, text: []byte(d.Summary + " " + d.Detail)}
		s.close()
	}
	return true
}

func (s *splitter) close() {
	if s.open != nil && !s.open.isWarning {
		s.log.add(s.open.failure(s.matcher))
	}
	s.open = nil
}

func (s *splitter) finish() Log {
	s.close()
	if s.log.Failures == nil && s.log.OtherErrors == 0 && !s.succeeded {
		if f := s.loose.failure(s.matcher); f.Errors != nil {
			s.log.add(f)
		}
	}
	return s.log
}

// cutMargin removes as much of the margin as the line has, and reports whether that was all of it.
func (d *diagnostic) cutMargin(line string) (rest string, whole bool) {
	whole = true
	for _, want := range d.margin {
		field, after, _ := strings.Cut(strings.TrimSpace(line), " ")
		if whole = digits.ReplaceAllString(field, "0") == want; !whole {
			break
		}
		line = after
	}
	return strings.TrimLeft(line, " \t"+boxSide), whole
}

func (d *diagnostic) add(line string, m matcher) {
	if d.resource.Address == "" && strings.Contains(line, ",") {
		d.resource = resourceIn(line)
	}
	if sourceLine.MatchString(line) {
		return
	}
	d.text = append(append(d.text, ' '), line...)
	if len(d.text) > maxText {
		d.found = union(d.found, m.find(string(d.text)))
		d.text = slices.Clone(d.text[len(d.text)-overlap:])
	}
}

func (d *diagnostic) failure(m matcher) Failure {
	found := union(d.found, m.find(string(d.text)))
	typ := TypeOf(d.resource.Address)
	if typ == "" {
		return Failure{Errors: found}
	}
	if !strings.HasPrefix(typ, "ibm_") {
		return Failure{}
	}
	f := Failure{Resource: d.resource}
	for _, e := range found {
		if canGive(typ, e) {
			f.Errors = append(f.Errors, e)
		}
	}
	return f
}
