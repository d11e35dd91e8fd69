//go:build linux

package benchmark

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	// workingFaults are those that kmscheck is developed against.
	workingFaults = "testdata/real-faults-working.tsv"
	// heldOutFaults come from other repositories, and are only for measuring.
	heldOutFaults = "testdata/real-faults-held-out.tsv"
)

// realFault is a fault in a public repository that a later commit fixed. It is
// model-labelled, from the fix's diff alone.
type realFault struct {
	id, repository string
	// fix and parent are commits, and root is the directory to check in each.
	fix, parent, root string
	// places are the lines at fault in the parent, and the blocks that suffer from them.
	places []place
	// rules are those that would be a right finding.
	rules       []string
	description string
}

type place struct {
	file        string
	first, last int
}

func (f realFault) covers(file string, line int) bool {
	return slices.ContainsFunc(f.places, func(p place) bool { return p.file == file && p.first <= line && line <= p.last })
}

// readFaults reads a tab-separated table, in which spaces separate places and rules.
func readFaults(tb testing.TB, path string) []realFault {
	tb.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	reader := csv.NewReader(bytes.NewReader(content))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
	header := []string{"id", "repository", "fix", "parent", "root", "places", "rules", "fault"}
	if len(rows) < 2 || !slices.Equal(rows[0], header) {
		tb.Fatalf("%s: want the header %q and at least one fault", path, header)
	}
	var table []realFault
	for _, row := range rows[1:] {
		fault := realFault{id: row[0], repository: row[1], fix: row[2], parent: row[3], root: row[4], rules: strings.Fields(row[6]), description: row[7]}
		for text := range strings.FieldsSeq(row[5]) {
			at, err := parsePlace(text)
			if err != nil {
				tb.Fatalf("%s: %s: %v", path, fault.id, err)
			}
			fault.places = append(fault.places, at)
		}
		table = append(table, fault)
	}
	return table
}

func parsePlace(text string) (place, error) {
	file, lines, _ := strings.Cut(text, ":")
	from, to, _ := strings.Cut(lines, "-")
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(cmp.Or(to, from))
	if firstErr != nil || lastErr != nil || last < first {
		return place{}, fmt.Errorf("%q is neither FILE:LINE nor FILE:FIRST-LAST", text)
	}
	return place{file, first, last}, nil
}

func TestRealFaultsAreLabelled(t *testing.T) {
	for _, fault := range slices.Concat(readFaults(t, workingFaults), readFaults(t, heldOutFaults)) {
		if len(fault.places) == 0 || len(fault.rules) == 0 {
			t.Errorf("%s needs a place and a rule, or no finding can fit it", fault.id)
		}
	}
}

func TestHeldOutFaultsComeFromOtherRepositories(t *testing.T) {
	working := readFaults(t, workingFaults)
	for _, fault := range readFaults(t, heldOutFaults) {
		if slices.ContainsFunc(working, func(other realFault) bool { return other.repository == fault.repository }) {
			t.Errorf("%s is from %s, which has working faults too", fault.id, fault.repository)
		}
	}
}
