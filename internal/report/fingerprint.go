package report

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// fingerprints counts the findings of each identity, so that no two share a fingerprint.
type fingerprints map[string]int

// next leaves out the line and the wording, so that an alert survives edits around it.
func (seen fingerprints) next(f finding.Finding, o Options) string {
	identity := strings.Join([]string{f.Rule, o.fromTop(f.File), f.Address, f.Argument}, "\x00")
	seen[identity]++
	digest := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("%x:%d", digest[:16], seen[identity])
}
