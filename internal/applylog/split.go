package applylog

import (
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
	// sides is how many boxSide start each line of the open box, its margin's included. It is zero outside a box.
	sides int
	// loose is the end of the text outside every diagnostic. It counts only if the
	// log has no errors and no sign of success, as when just a message was copied.
	loose     []byte
	succeeded bool
}

type diagnostic struct {
	isWarning bool
	// margin is what stood before the heading, such as a time and a job's name.
	// The other lines have it too, with other digits.
	margin   []string
	resource Resource
	// provider is set if the diagnostic is about a provider's own block.
	provider string
	text     []byte
	found    []*catalog.CloudError
}

func (s *splitter) add(line string) {
	if strings.ContainsAny(line, "\x1b^␛") {
		line = colour.ReplaceAllString(line, "")
	}
	if line = strings.TrimSpace(line); line == "" {
		return
	}
	s.log.Empty = false
	if s.addJSON(line) {
		return
	}
	// All in a box is one diagnostic, even a heading, or a box that a provisioner printed.
	if parts := strings.SplitN(line, boxSide, s.sides+1); s.open != nil && s.sides > 0 && len(parts) > s.sides {
		s.open.add(strings.TrimSpace(parts[s.sides]), s.matcher)
		return
	}
	if isTop := strings.HasSuffix(line, boxTop); isTop || strings.HasSuffix(line, boxBottom) {
		s.close()
		if s.sides = 0; isTop {
			s.sides = strings.Count(line, boxSide) + 1
		}
		return
	}
	// Without a box nothing marks a diagnostic's end, and a warning may have a whole apply after it.
	if s.open != nil && s.open.isWarning && findHeading(line) < 0 {
		return
	}
	if s.open != nil {
		// A message may hold "Error: " too, so only one that starts its line is a heading.
		if rest, sameMargin := s.open.cutMargin(line); findHeading(rest) != 0 && (sameMargin || findHeading(line) < 0) {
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
	if s.loose = append(append(s.loose, line...), '\n'); len(s.loose) > 2*maxText {
		s.loose = append(s.loose[:0], s.loose[len(s.loose)-maxText:]...)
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
		s.open = &diagnostic{text: []byte(d.Summary + " " + d.Detail)}
		s.open.locate("with " + d.Address + ", in " + d.Snippet.Context)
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
		var d diagnostic
		for line := range strings.Lines(string(s.loose)) {
			d.add(line, s.matcher)
		}
		if f := d.failure(s.matcher); f.Errors != nil {
			s.log.add(f)
		}
	}
	s.log.dropRepeats()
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

// locate notes the block that a line names, if it is the first to name one.
func (d *diagnostic) locate(line string) {
	if d.resource.Address == "" && d.provider == "" {
		d.resource, d.provider = resourceIn(line), providerIn(line)
	}
}

func (d *diagnostic) add(line string, m matcher) {
	if d.isWarning {
		return
	}
	d.locate(line)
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
	typ := TypeOf(d.resource.Address)
	if d.provider != "" {
		typ = d.provider + "_"
	}
	var f Failure
	// Another provider's resource can still give IBM's errors, as by running ibmcloud.
	if strings.HasPrefix(typ, "ibm_") {
		f.Resource = d.resource
	}
	for _, e := range union(d.found, m.find(string(d.text))) {
		if canGive(typ, e) {
			f.Errors = append(f.Errors, e)
		}
	}
	return f
}
