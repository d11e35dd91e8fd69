package report

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/kmscheck/kmscheck/internal/cilog"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// JSON writes the JSON report. No array in it is null.
func JSON(w io.Writer, r validate.Report, _ Options) error {
	r.Version = validate.ReportVersion
	r.Findings = orEmpty(slices.Clone(r.Findings))
	r.Unchecked = orEmpty(r.Unchecked)
	r.Problems = orEmpty(r.Problems)
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Trail = orEmpty(f.Trail)
		if f.Fix != nil {
			fix := *f.Fix
			fix.Edits = orEmpty(fix.Edits)
			f.Fix = &fix
		}
	}
	return writeJSON(w, r)
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// writeJSON encodes document. What Escape would spell out is written with \u
// escapes, so a parser gets the exact text and a log gets nothing to obey.
func writeJSON(w io.Writer, document any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	var out strings.Builder
	out.Grow(encoded.Len())
	for _, r := range encoded.String() {
		// The encoder has escaped what is below DEL, bar its own line breaks.
		if r >= '\x7f' && hidden(r) || r == '[' && cilog.OpensCommand(out.String()) {
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		} else {
			out.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
