package fix

import (
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kmscheck/kmscheck/internal/cilog"
	"github.com/kmscheck/kmscheck/internal/credential"
)

// A diff has to be exact, so a line cannot be masked or escaped: it is shown
// whole or not at all. These patterns help to decide which.
var (
	quotedText     = regexp.MustCompile(`"[^"]*"`)
	structureOnly  = regexp.MustCompile(`^(?:\s|[\]},]|(?:(?:[\w-]+|"[\w-]+")\s*[=:]\s*)?(?:[\[{]|""|true\b|false\b|null\b))*$`)
	endComment     = regexp.MustCompile(`\s(?:#|//)[^"]*$`)
	literalDefault = regexp.MustCompile(`\bdefault"?\s*[=:]\s*(?:"[^"]|<<)`)
	controlCode    = regexp.MustCompile(`[\x00-\x08\x0a-\x1f\x7f-\x{9f}\x{61c}\x{200e}\x{200f}\x{2028}-\x{202e}\x{2066}-\x{2069}]`)
)

// printable reports whether a line of a diff is harmless, as far as the line alone tells.
func printable(file string, line udiff.Line) bool {
	text := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(line.Content, "\n"), "\r"), "\uFEFF")
	if controlCode.MatchString(text) || cilog.HasCommand(text) {
		return false
	}
	if line.Kind == udiff.Insert {
		// It is a deleted line, screened in its turn, with the fix put in.
		return true
	}
	// Any value of a variable may be a secret, in a variable file even one in a comment.
	text = quotedText.ReplaceAllStringFunc(text, func(quoted string) string {
		if credential.IsIdentifier(strings.Trim(quoted, `"`)) {
			return `""`
		}
		return quoted
	})
	if isConfiguration(file) {
		return !literalDefault.MatchString(text)
	}
	if line.Kind == udiff.Delete {
		text = endComment.ReplaceAllString(text, "")
	}
	return structureOnly.MatchString(text)
}

// secretLines holds the lines with what may be a credential, or with a value of
// a sensitive variable that is no well-formed identifier.
func (f *file) secretLines() map[string]bool {
	spans := credential.Find(f.text)
	for _, secret := range f.secrets {
		if !credential.IsIdentifier(strings.Trim(f.text[secret.StartByte:secret.EndByte], `"`)) {
			spans = append(spans, credential.Span{Start: secret.StartByte, End: secret.EndByte})
		}
	}
	lines := map[string]bool{}
	for _, span := range spans {
		if span.Start == span.End {
			continue
		}
		at := strings.LastIndexByte(f.text[:span.Start], '\n') + 1
		for line := range strings.Lines(f.text[at:]) {
			if at >= span.End {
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
