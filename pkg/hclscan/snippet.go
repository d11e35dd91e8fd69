package hclscan

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// snippet is the line that at starts on. Masks keep every column where it was.
func (w *Workspace) snippet(at finding.Range, secrets []finding.Range) string {
	src := w.Source(at.File)
	if at.StartByte > len(src) {
		return ""
	}
	start := bytes.LastIndexByte(src[:at.StartByte], '\n') + 1
	line, _, _ := bytes.Cut(src[start:], []byte("\n"))
	// Minified JSON is one line, of any length and with anything in it.
	const longestLine = 2000
	if len(line) > longestLine {
		return ""
	}
	var out strings.Builder
	for i, r := range string(line) {
		for _, secret := range secrets {
			if secret.File == at.File && secret.StartByte <= start+i && start+i < secret.EndByte && r != '"' && r != '\r' {
				r = '*'
			}
		}
		out.WriteRune(r)
	}
	return maskAssignments(strings.TrimSuffix(strings.TrimPrefix(out.String(), "\ufeff"), "\r"))
}

// maskAssignments hides quoted values whose names say that they are secrets.
// They have no bearing on a finding, but may share its line.
func maskAssignments(text string) string {
	lower := strings.ToLower(text)
	if !strings.Contains(lower, "pass") && !strings.Contains(lower, "secret") && !strings.Contains(lower, "token") &&
		!strings.Contains(lower, "api") && !strings.Contains(lower, "payload") {
		return text
	}
	assignment := regexp.MustCompile(`(?i)((?:password|passphrase|secret|token|api_?key|payload)"?\s*[=:]\s*")((?:[^"\\]|\\.)*)`)
	return assignment.ReplaceAllStringFunc(text, func(match string) string {
		parts := assignment.FindStringSubmatch(match)
		return parts[1] + strings.Repeat("*", utf8.RuneCountInString(parts[2]))
	})
}
