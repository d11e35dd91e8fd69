package fix

import (
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// screen decides which lines a diff may print. A diff has to be exact, so a
// line cannot be masked or escaped: it is shown whole or not at all.
type screen struct {
	identifier, structure, comment, credential, control *regexp.Regexp
}

func newScreen() screen {
	const (
		guid = `[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`
		crn  = `(?:[\w-]+:keyRing:)?crn:v1(?::[\w./-]*){8}`
		key  = `(?:[\w-]+|"[\w-]+")\s*[=:]\s*`
	)
	return screen{
		identifier: regexp.MustCompile(`"\s*(?:` + guid + `|` + crn + `)\s*"`),
		structure:  regexp.MustCompile(`^(?:\s|[\]},]|(?:` + key + `)?(?:[\[{]|""|true\b|false\b|null\b))*$`),
		comment:    regexp.MustCompile(`\s(?:#|//)[^"]*$`),
		credential: regexp.MustCompile(`(?i)(?:\bdefault|password|passphrase|secret|token|api_?key|payload)"?\s*[=:]\s*(?:"[^"$]|<<)`),
		control:    regexp.MustCompile(`[\x00-\x08\x0a-\x1f\x7f-\x{9f}\x{61c}\x{200e}\x{200f}\x{2028}-\x{202e}\x{2066}-\x{2069}]|##(?:vso)?\[|^[\s\pZ]*::`),
	}
}

func (s screen) allows(file string, line udiff.Line) bool {
	text := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(line.Content, "\n"), "\r"), "\uFEFF")
	if s.control.MatchString(text) {
		return false
	}
	if line.Kind == udiff.Insert {
		// It is a deleted line, screened in its turn, with the fix put in.
		return true
	}
	text = s.identifier.ReplaceAllString(text, `""`)
	if isConfiguration(file) {
		return !s.credential.MatchString(text)
	}
	// In a variable file any value may be a secret, even one in a comment.
	if line.Kind == udiff.Delete {
		text = s.comment.ReplaceAllString(text, "")
	}
	return s.structure.MatchString(text)
}

// secretLines holds the lines with a known secret, unless that is a well-formed identifier.
func (s screen) secretLines(f *file) map[string]bool {
	lines := map[string]bool{}
	for _, secret := range f.secrets {
		quoted := `"` + strings.Trim(f.text[secret.StartByte:secret.EndByte], `"`) + `"`
		if s.identifier.ReplaceAllString(quoted, `""`) == `""` {
			continue
		}
		at := strings.LastIndexByte(f.text[:secret.StartByte], '\n') + 1
		for line := range strings.Lines(f.text[at:]) {
			if at >= secret.EndByte {
				break
			}
			lines[line], at = true, at+len(line)
		}
	}
	return lines
}

// isConfiguration tells code from variable files, which may have any name.
func isConfiguration(file string) bool {
	file = strings.TrimSuffix(file, ".json")
	return strings.HasSuffix(file, ".tf") || strings.HasSuffix(file, ".tofu")
}
