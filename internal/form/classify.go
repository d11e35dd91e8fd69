// Package form says which kind of identifier a value is, and whether an
// argument can take it. It changes nothing, and evaluates nothing.
package form

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// The forms of values that no catalog entry names.
const (
	// BareUUID is a literal that may be an instance's or a key's.
	BareUUID catalog.Form = ""
	Unknown  catalog.Form = "unknown"
	// SomeCRN starts like a CRN, and goes on with text that is not known.
	SomeCRN catalog.Form = "some-crn"
	// Placeholder is text such as "<your key>", which the user has yet to replace.
	Placeholder catalog.Form = "placeholder"
)

// Class is what a value is.
type Class struct {
	Form catalog.Form
	// Got describes the value in a sentence, without any secret.
	Got string
	// Identifier is the text in the value that names an instance or a key, if
	// any, and IdentifierForm is its form. Stray spaces make that differ from Form.
	Identifier     string
	IdentifierForm catalog.Form
}

// Text is a text to classify. It may hold the evaluator's tokens.
type Text struct {
	Text string
	// Secret is set if it may not be printed.
	Secret bool
	// Partial is set if some of it could be anything.
	Partial bool
}

// Known is what the rest of a configuration tells about a text.
type Known interface {
	// FormOf is the form of an ID or a stand-in that has been seen elsewhere.
	FormOf(text string) (catalog.Form, bool)
	// Show spells a text for the user, with names in place of its tokens.
	Show(text string) string
}

// OfAttribute classifies a value by the attribute that it was read from, where
// its text could mislead: a name may look like anything.
func OfAttribute(source *catalog.Source, resourceType, attribute string) (Class, bool) {
	if source == nil {
		return Class{}, false
	}
	switch held := source.Holds[attribute]; held {
	case catalog.Name, catalog.Alias, catalog.Other, catalog.Group:
		return Class{Form: held, Got: held.Phrase() + " (" + resourceType + "." + attribute + ")"}, true
	}
	return Class{}, false
}

// OfText classifies a value by its text.
func OfText(t Text, known Known) Class {
	if IsPlaceholder(t.Text) {
		return Class{Form: Placeholder}
	}
	if trimmed := Trim(t.Text); trimmed != t.Text && trimmed != "" {
		t.Text = trimmed
		padded := OfText(t, known)
		if padded.Got == "" {
			padded.Got = "a value"
		}
		padded.Form, padded.Got = catalog.Other, padded.Got+" with stray spaces around it"
		return padded
	}
	switch seen, ok := known.FormOf(t.Text); {
	case seen == catalog.InstanceGUID:
		return identifier(t, seen, "the instance's GUID")
	case seen == catalog.KeyID:
		return identifier(t, seen, "the key's ID")
	case ok:
		return Class{Form: seen, Got: seen.Phrase()}
	case ibm.IsUUID(t.Text):
		return Class{Form: BareUUID, Got: "a bare ID"}
	case strings.HasPrefix(t.Text, "crn:"):
		return ofCRN(t, known)
	case strings.Contains(t.Text, ":alias:crn:"):
		return identifier(t, catalog.AliasComposite, "an alias's composite ID")
	case strings.Contains(t.Text, ":keyRing:crn:"):
		return identifier(t, catalog.RingComposite, "a key ring's composite ID")
	case t.Partial && !endsLikeAName(t.Text):
		return Class{Form: Unknown}
	case strings.HasPrefix(t.Text, "a/"):
		return Class{Form: catalog.Other, Got: "the account segment of a CRN"}
	case ibm.IsAlias(hclscan.Redact(t.Text, "x")) && (t.Partial || hclscan.IsLiteral(t.Text)):
		return Class{Form: catalog.Alias, Got: quote(t, known)}
	}
	return Class{Form: catalog.Other, Got: quote(t, known)}
}

func identifier(t Text, f catalog.Form, got string) Class {
	return Class{Form: f, Got: got, Identifier: t.Text, IdentifierForm: f}
}

func quote(t Text, known Known) string {
	const longest = 80
	switch shown := known.Show(t.Text); {
	case t.Secret:
		return "text that is not shown because it may be a secret"
	case len(shown) > longest:
		return "a long text"
	default:
		return "the text " + strconv.Quote(shown)
	}
}

// Trim drops the spaces around a text, and the invisible characters that come with a paste.
func Trim(text string) string { return strings.Trim(text, " \t\r\n\u00a0\u200b\ufeff") }

// IsPlaceholder reports whether a text has a part such as <key> or xxx.
func IsPlaceholder(text string) bool {
	written := hclscan.Redact(text, "")
	_, rest, opened := strings.Cut(written, "<")
	return (opened && strings.Contains(rest, ">")) || strings.Contains(strings.ToLower(written), "xxx") ||
		mockWord.MatchString(written) || pipelineToken.MatchString(written)
}

// pipelineToken matches what a pipeline replaces before Terraform runs: {{ key }} or #{KEY}#.
var pipelineToken = regexp.MustCompile(`\{\{.+\}\}|#\{.+\}`)

// mockWord matches what people write in Terragrunt's mock_outputs.
var mockWord = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:mock|mocked|dummy|fake|placeholder)(?:$|[^a-z])`)

// endsLikeAName reports whether the end of a text that is partly unknown rules
// out a UUID, and so any CRN of an instance or a key.
func endsLikeAName(text string) bool {
	marked := hclscan.Redact(text, "\x00")
	tail := marked[strings.LastIndexByte(marked, 0)+1:]
	return !strings.Contains(marked, ":") && strings.Trim(tail, "0123456789abcdefABCDEF-") != ""
}

func ofCRN(t Text, known Known) Class {
	crn, whole := ibm.ParseCRN(t.Text)
	isKey := crn.ResourceType == "key"
	mayBeUUID := func(segment string) bool { return ibm.IsUUID(segment) || !hclscan.IsLiteral(segment) }
	resourceForm, _ := known.FormOf(crn.Resource)
	switch {
	case t.Partial && (!whole || (crn.ResourceType != "" && !isKey)):
		return Class{Form: SomeCRN, Got: "a CRN"}
	case strings.ContainsAny(t.Text, "*{}[]…") || strings.Contains(t.Text, "..."):
		return Class{Form: Placeholder}
	case !whole:
		return Class{Form: catalog.Other, Got: "a malformed CRN, with " + strconv.Itoa(strings.Count(t.Text, ":")+1) + " segments instead of 10"}
	case !isKey && crn.ResourceType+crn.Resource != "":
		return Class{Form: catalog.AnyCRN, Got: "the CRN of something that is neither an instance nor a key"}
	case !mayBeUUID(crn.Instance) || (isKey && !mayBeUUID(crn.Resource)):
		return Class{Form: catalog.AnyCRN, Got: "a CRN with a segment that should be a UUID and is not"}
	case isKey && resourceForm == catalog.InstanceGUID && !hclscan.IsLiteral(crn.Resource) && !t.Partial:
		return Class{Form: catalog.AnyCRN, Got: "a CRN with an instance's GUID where the key's ID belongs"}
	case isKey:
		return identifier(t, catalog.KeyCRN, "the key's CRN")
	}
	return identifier(t, catalog.InstanceCRN, "the instance's CRN")
}
