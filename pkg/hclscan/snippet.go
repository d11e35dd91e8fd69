package hclscan

import (
	"bytes"
	"strings"

	"github.com/kmscheck/kmscheck/internal/credential"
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

func maskAssignments(text string) string { return credential.Mask(text) }
