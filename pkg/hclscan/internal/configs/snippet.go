package configs

import (
	"bytes"
	"strings"

	"github.com/kmscheck/kmscheck/internal/credential"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Snippet is the line that at starts on. Masks keep every column where it was.
func (ld *Loader) Snippet(at finding.Range, secrets []finding.Range) string {
	src := ld.Source(at.File)
	if at.StartByte > len(src) {
		return ""
	}
	start := bytes.LastIndexByte(src[:at.StartByte], '\n') + 1
	line, _, _ := bytes.Cut(src[start:], []byte("\n"))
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
	return credential.Mask(strings.TrimSuffix(strings.TrimPrefix(out.String(), "\ufeff"), "\r"))
}

// Text is the source of a range, or empty if the range is not in a file.
func (ld *Loader) Text(at finding.Range) string {
	if src := ld.Source(at.File); at.StartByte <= at.EndByte && at.EndByte <= len(src) {
		return string(src[at.StartByte:at.EndByte])
	}
	return ""
}

// Excerpt is the source of a range on one short line.
func (ld *Loader) Excerpt(at finding.Range) string {
	const longest = 160
	text := ld.Text(at)
	text = strings.Join(strings.Fields(credential.Mask(text[:min(len(text), 8*longest)])), " ")
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}
