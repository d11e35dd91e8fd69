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
	// ByEnvironment has each finding once for each of its environments, to write a baseline from.
	ByEnvironment []finding.Finding `json:"-"`
	// Inventory says which key protects what.
	Inventory []Protection `json:"-"`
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

// Protection is one use of a key by a consumer. Instance and Key are labels:
// an address in the configuration, an identifier, or a description of what is
// unknown. What is not known of the other fields is empty.
type Protection struct {
	Root           string `json:"root"`
	Instance       string `json:"instance"`
	Service        string `json:"service"`
	InstanceRegion string `json:"instance_region"`
	Key            string `json:"key"`
	Consumer       string `json:"consumer"`
	Argument       string `json:"argument"`
	ConsumerRegion string `json:"consumer_region"`
	File           string `json:"file"`
	Line           int    `json:"line"`
	// Policies are the authorizations that may let the consumer read the key.
	Policies []string `json:"policies"`
	// Conditional is true if the use depends on a value that is not known.
	Conditional bool `json:"conditional"`
}
