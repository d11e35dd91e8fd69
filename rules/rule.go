// Package rules holds kmscheck's rules and their documentation. Each rule is
// one value, in the file that is named after it or its family.
package rules

import (
	"embed"
	"strings"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// definition is all there is to a rule, apart from its page in doc/.
type definition struct {
	name     string
	severity finding.Severity
	// needs, usesLookups, switchedOff, offByDefault and surveys are explained at [Rule].
	needs        Inputs
	usesLookups  bool
	switchedOff  bool
	offByDefault bool
	surveys      bool
	// inGraph is set if the fault lies in the references between blocks, where no value can mend it.
	inGraph bool
	// errorCodes names the errors of IBM Cloud that the rule anticipates.
	errorCodes []string
	run        func(*pass)
}

// definitions lists the rules, in the order of the documentation.
func definitions() []definition {
	return []definition{
		wrongInstanceID,
		wrongKeyID,
		wrongKeyCRN,
		wrongInstanceCRN,
		wrongKeyRingID,
		conflictingForms,
		notAKMS,
		notARootKey,
		keyInOtherInstance,
		regionMismatch,
		endpointMismatch,
		accountMismatch,
		instanceNotFound,
		instanceNotActive,
		keyNotFound,
		keyNotActive,
		keyRingNotFound,
		keyRingOrder,
		invalidKMSSetting,
		keyExpires,
		tokenLifetime,
		unsupportedKey,
		ignoredKey,
		missingAuthorization,
		authorizationOrder,
		duplicateAuthorization,
		unknownRole,
		keyChangeReplaces,
		keyDestroyed,
		ignoredChange,
		deprecatedKMS,
		keyRequired,
		keyRotation,
		unusedIgnore,
	}
}

// Inputs is a set of the things that a run may have besides the configuration.
type Inputs uint8

const (
	// Cloud is the answers of IBM Cloud.
	Cloud Inputs = 1 << iota
	// State is a state. A plan holds one too.
	State
	// Plan is a plan.
	Plan
	// FixedToken is an IAM token that cannot be renewed, as the only credential.
	FixedToken
)

// Has reports whether the set holds all of other.
func (in Inputs) Has(other Inputs) bool { return in&other == other }

// Rule describes one kind of finding.
type Rule struct {
	Name string
	// Severity is the usual one. Doc says where a finding has another.
	Severity finding.Severity
	// Summary is one line of plain text.
	Summary string
	// Doc is Markdown that also reads well in a terminal.
	Doc string

	// Needs are the inputs without which the rule's silence proves nothing.
	Needs Inputs
	// UsesLookups is set if the rule judges what only IBM Cloud can tell of an
	// instance or a key that is made elsewhere, such as its region.
	UsesLookups bool
	// SwitchedOff is set if the rule also judges the paths that variable values switch off.
	SwitchedOff bool
	// OffByDefault is set if the rule reports only when it is asked for.
	OffByDefault bool
	// Surveys is set if the rule reads what a check otherwise leaves out: resources without a key, and keys' policies.
	Surveys bool
}

// docs holds a page for each rule: a one-line summary, an empty line, and the rest.
//
//go:embed doc/*.md
var docs embed.FS

// All lists the rules, in the order of the documentation.
func All() []Rule {
	var all []Rule
	for _, d := range definitions() {
		// A test fails for a rule without its page.
		page, _ := docs.ReadFile("doc/" + d.name + ".md")
		summary, doc, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n\n")
		all = append(all, Rule{
			Name: d.name, Severity: d.severity, Summary: summary, Doc: strings.TrimSpace(doc),
			Needs: d.needs, UsesLookups: d.usesLookups, SwitchedOff: d.switchedOff, OffByDefault: d.offByDefault, Surveys: d.surveys,
		})
	}
	return all
}
