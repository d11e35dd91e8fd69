package validate

import "github.com/kmscheck/kmscheck/pkg/finding"

// ReportVersion is the version of the JSON form of Report.
const ReportVersion = 1

// Report is the outcome of a run. Encoded with encoding/json it is the JSON
// report. Its slices are in a stable order, and the first three are never nil.
type Report struct {
	Version   int                 `json:"version"`
	Findings  []finding.Finding   `json:"findings"`
	Unchecked []finding.Unchecked `json:"unchecked"`
	// Problems are the reasons why the run is incomplete.
	Problems []finding.Problem `json:"problems"`
	Summary  Summary           `json:"summary"`
	// Notes are whole sentences on what the run did not cover, such as "Not
	// verified in IBM Cloud: no credentials (set IC_API_KEY)."
	Notes []string `json:"notes,omitempty"`
	// Environments lists each root that was checked with variable files, once for each set of them.
	Environments []Environment `json:"environments,omitempty"`
	// NotRead names the files of other tools, such as Terragrunt, whose values were not checked.
	NotRead []string `json:"not_read,omitempty"`
	// Accepted is what ignore comments left out of Unchecked.
	Accepted []finding.Unchecked `json:"-"`
	// ByEnvironment has each finding once for each of its environments, to write a baseline from.
	ByEnvironment []finding.Finding `json:"-"`
	// Inventory says which key protects what.
	Inventory []Protection `json:"-"`
	// Unprotected, Keys and UnreadModules are the rest of the inventory.
	Unprotected   []Unprotected  `json:"-"`
	Keys          []Key          `json:"-"`
	UnreadModules []UnreadModule `json:"-"`
}

// Summary counts what a run covered and found.
type Summary struct {
	Roots int `json:"roots"`
	// Arguments counts the arguments that name an instance or a key, once per
	// module call.
	Arguments int `json:"arguments"`
	// Resolved counts those whose form was established.
	Resolved int `json:"resolved"`
	// Verified counts those that IBM Cloud answered for.
	Verified int `json:"verified"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notices  int `json:"notices"`
	// Ignored and Baselined count the findings that ignore comments and the
	// baseline left out.
	Ignored   int `json:"ignored,omitempty"`
	Baselined int `json:"baselined,omitempty"`
	// UncheckedAccepted counts the unchecked arguments that ignore comments left out.
	UncheckedAccepted int `json:"unchecked_accepted,omitempty"`
}
