// Package finding defines what kmscheck reports: findings, the places they
// point at, and the edits that mend them.
package finding

import (
	"cmp"
	"encoding/json"
	"strconv"
)

// Range is a span of one file. Lines and columns start at 1, columns count
// characters as an editor shows them, and the end is exclusive.
type Range struct {
	// File is relative to the working directory, with forward slashes.
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	// StartByte and EndByte are offsets into the file as stored, counting a
	// byte order mark.
	StartByte int `json:"-"`
	EndByte   int `json:"-"`
}

// String is the file and the first line, as in main.tf:31.
func (r Range) String() string { return r.File + ":" + strconv.Itoa(r.Line) }

// Compare orders ranges by file, then position.
func (r Range) Compare(other Range) int {
	return cmp.Or(
		cmp.Compare(r.File, other.File),
		cmp.Compare(r.Line, other.Line),
		cmp.Compare(r.Column, other.Column),
		cmp.Compare(r.EndLine, other.EndLine),
		cmp.Compare(r.EndColumn, other.EndColumn),
	)
}

// Contains reports whether other lies wholly inside r.
func (r Range) Contains(other Range) bool {
	return r.File == other.File && r.StartByte <= other.StartByte && other.EndByte <= r.EndByte
}

// Step is one place that a value passes between its origin and its consumer.
type Step struct {
	Range
	Text string `json:"text"`
}

// Edit replaces a range with Text.
type Edit struct {
	Range
	Text string `json:"text"`
	// Old is what the range held when it was checked, so that a file that has
	// changed since is left alone.
	Old string `json:"-"`
}

// Fix says how to mend a finding. Without edits it is advice.
type Fix struct {
	// Description may span lines, to show a block to add.
	Description string `json:"description"`
	Edits       []Edit `json:"edits"`
	// Secrets are the places in the edited files that a diff must not show.
	Secrets []Range `json:"-"`
}

// Finding is one fault, at the place where it is best mended.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Effect is what apply would do.
	Effect string `json:"effect"`
	Range
	// Address names the consumer, without instance keys.
	Address string `json:"address"`
	// Argument is the consumer's argument, such as kms_config.crk_id.
	Argument string `json:"argument,omitempty"`
	// Environment names the configured environments that have the fault.
	Environment string `json:"environment,omitempty"`
	// Root is the directory of the root that has the fault. It is set only if
	// File lies outside it, and names the first of several roots that share the finding.
	Root string `json:"-"`
	// When is set for a dormant finding. It holds the values of root variables that
	// bring the fault about; the string "(any value)" is any but null or an empty one.
	When map[string]json.RawMessage `json:"when,omitempty"`
	// Trail leads from the value's origin to its consumer, leaving out the
	// finding's own place.
	Trail []Step `json:"trail"`
	Fix   *Fix   `json:"fix,omitempty"`
	// Snippet is the first source line of Range, with secrets masked by as
	// many characters as they had. It may be empty.
	Snippet string `json:"-"`
}

// Unchecked is an argument, or a module call, that could not be judged.
type Unchecked struct {
	Address  string `json:"address"`
	Argument string `json:"argument"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Reason   string `json:"reason"`
	// Kind is a stable word for Reason, such as "no-value".
	Kind string `json:"kind"`
	// Needs is the form that the missing value must have, such as "key-crn", if that is known.
	Needs string `json:"needs,omitempty"`
	// Arguments is how many of the run's unresolved arguments this entry stands
	// for. It is zero for a place that the totals do not count, such as a module call.
	Arguments int `json:"-"`
}

// Problem is a reason why a run is incomplete. File is empty, and Line zero,
// where there is no such place.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}
