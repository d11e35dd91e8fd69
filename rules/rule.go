// Package rules holds kmscheck's rules and their documentation.
package rules

import (
	"embed"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
)

// Rule describes one kind of finding.
type Rule struct {
	Name string
	// Severity is the usual one. Doc says where a finding has another.
	Severity finding.Severity
	// Summary is one line of plain text.
	Summary string
	// Doc is Markdown that also reads well in a terminal.
	Doc string
}

// check is a rule with its code: one function for each use, or one for the model.
type check struct {
	name     string
	severity finding.Severity
	perUse   func(*pass, *model.Use)
	perModel func(*pass)
}

func checks() []check {
	const failure, warning, notice = finding.Error, finding.Warning, finding.Notice
	return []check{
		{name: "wrong-instance-id", severity: failure, perModel: wrongForm},
		{name: "wrong-key-id", severity: failure, perModel: wrongForm},
		{name: "wrong-key-crn", severity: failure, perModel: wrongForm},
		{name: "wrong-instance-crn", severity: failure, perModel: wrongForm},
		{name: "wrong-key-ring-id", severity: failure, perModel: wrongForm},
		{name: "not-a-kms", severity: failure, perUse: notAKMS},
		{name: "not-a-root-key", severity: failure, perUse: notARootKey},
		{name: "key-in-other-instance", severity: failure, perUse: keyInOtherInstance},
		{name: "region-mismatch", severity: warning, perUse: regionMismatch},
		{name: "endpoint-mismatch", severity: failure, perUse: endpointMismatch},
		{name: "account-mismatch", severity: failure, perUse: accountMismatch},
		{name: "instance-not-found", severity: failure, perUse: instanceNotFound},
		{name: "instance-not-active", severity: failure, perUse: instanceNotActive},
		{name: "key-not-found", severity: failure, perUse: keyNotFound},
		{name: "key-not-active", severity: failure, perUse: keyNotActive},
		{name: "key-expires", severity: warning, perUse: keyExpires},
		{name: "token-lifetime", severity: warning, perUse: tokenLifetime},
		{name: "unsupported-key", severity: failure, perUse: unsupportedKey},
		{name: "ignored-key", severity: failure, perUse: ignoredKey},
		{name: "missing-authorization", severity: notice, perUse: missingAuthorization},
		{name: "authorization-order", severity: warning, perUse: authorizationOrder},
		{name: "duplicate-authorization", severity: failure, perModel: duplicateAuthorization},
		{name: "key-destroyed", severity: failure, perUse: keyDestroyed},
		{name: "ignored-change", severity: warning, perUse: ignoredChange},
		{name: "deprecated-kms", severity: notice, perUse: deprecatedKMS},
		// Package config reports this one.
		{name: "unused-ignore", severity: notice},
	}
}

// docs holds a page for each rule: a one-line summary, an empty line, and the rest.
//
//go:embed doc/*.md
var docs embed.FS

// All lists the rules, in the order of the documentation.
func All() []Rule {
	var all []Rule
	for _, c := range checks() {
		// A test fails for a rule without its page.
		page, _ := docs.ReadFile("doc/" + c.name + ".md")
		summary, doc, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n\n")
		all = append(all, Rule{Name: c.name, Severity: c.severity, Summary: summary, Doc: strings.TrimSpace(doc)})
	}
	return all
}
