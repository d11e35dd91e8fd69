package wiring

import (
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// Forms that no catalog entry names.
const (
	// bareUUID is a literal whose role nothing tells.
	bareUUID    catalog.Form = ""
	unknownForm catalog.Form = "unknown"
	// someCRN starts like a CRN, and goes on with text that is not known.
	someCRN     catalog.Form = "some-crn"
	placeholder catalog.Form = "placeholder"
)

// reading is what a value is, judged by its origin or its text.
type reading struct {
	form     catalog.Form
	got      string
	instance *model.Instance
	key      *model.Key
}

func (b *builder) read(c *model.Candidate) reading {
	if r := c.Trace.Resource; r != nil {
		if source := b.Catalog.Source(typeName(r)); source != nil {
			if form := source.Holds[c.Trace.Attribute]; form == catalog.Name || form == catalog.Alias || form == catalog.Other || form == catalog.Group {
				return reading{form: form, got: form.Phrase() + " (" + r.Type() + "." + c.Trace.Attribute + ")"}
			}
		}
	}
	switch c.Kind {
	case hclscan.Unknown:
		if r := c.Trace.Resource; r != nil && strings.HasPrefix(r.Type(), "ibm_") && (c.Trace.Attribute == "crn" || c.Trace.Attribute == "resource_crn") {
			return reading{form: someCRN, got: "the CRN of " + r.Block()}
		}
	case hclscan.Collection:
		return reading{form: catalog.Other, got: "a whole object or list"}
	case hclscan.Text:
		return b.readText(c.Text, c.Secret, c.Reason != "")
	}
	return reading{form: unknownForm}
}

// readText reads a text. It is partial if some of it could be anything.
func (b *builder) readText(text string, secret, partial bool) reading {
	written := hclscan.Redact(text, "")
	if isPlaceholder(written) {
		return reading{form: placeholder}
	}
	if trimmed := trim(text); trimmed != text && trimmed != "" {
		inner := b.readText(trimmed, secret, partial)
		if inner.got == "" {
			inner.got = "a value"
		}
		return reading{form: catalog.Other, got: inner.got + " with stray spaces around it", instance: inner.instance, key: inner.key}
	}
	in, key := b.instances[normal(text)], b.keys[normal(text)]
	switch {
	case in != nil && b.certainInstances[in] && key != nil:
		// One UUID in both roles is a made-up one.
	case in != nil && b.certainInstances[in] && in.ID == normal(text):
		return reading{catalog.InstanceGUID, "the instance's GUID", in, nil}
	case key != nil:
		return reading{catalog.KeyID, "the key's ID", key.Instance, key}
	case b.forms[text] != "":
		return reading{form: b.forms[text], got: b.forms[text].Phrase()}
	}
	switch {
	case ibm.IsUUID(text):
		return reading{form: bareUUID, got: "a bare ID"}
	case strings.HasPrefix(text, "crn:"):
		return b.readCRN(text, partial)
	case strings.Contains(text, ":alias:crn:"):
		return reading{catalog.AliasComposite, "an alias's composite ID", b.instanceIn(hclscan.Alternative{Text: text}), nil}
	case strings.Contains(text, ":keyRing:crn:"):
		return reading{catalog.RingComposite, "a key ring's composite ID", b.instanceIn(hclscan.Alternative{Text: text}), nil}
	case partial && !endsLikeAName(text):
		return reading{form: unknownForm}
	case strings.HasPrefix(text, "a/"):
		return reading{form: catalog.Other, got: "the account segment of a CRN"}
	}
	r := reading{form: catalog.Other, got: "text that is not shown because it may be a secret"}
	if ibm.IsAlias(hclscan.Redact(text, "x")) && (partial || hclscan.IsLiteral(text)) {
		r.form = catalog.Alias
	}
	if shown := b.e.Show(text); !secret && len(shown) <= longestQuoted {
		r.got = "the text " + strconv.Quote(shown)
	} else if !secret {
		r.got = "a long text"
	}
	return r
}

const longestQuoted = 80

// trim also drops the invisible characters that come with a paste.
func trim(text string) string { return strings.Trim(text, " \t\r\n\u00a0\u200b\ufeff") }

func isPlaceholder(text string) bool {
	_, rest, opened := strings.Cut(text, "<")
	return (opened && strings.Contains(rest, ">")) || strings.Contains(strings.ToLower(text), "xxx")
}

// endsLikeAName reports whether the end of a text that is partly unknown rules
// out a UUID, and so any CRN of an instance or a key.
func endsLikeAName(text string) bool {
	marked := hclscan.Redact(text, "\x00")
	tail := marked[strings.LastIndexByte(marked, 0)+1:]
	return !strings.Contains(marked, ":") && strings.Trim(tail, "0123456789abcdefABCDEF-") != ""
}

func (b *builder) readCRN(text string, partial bool) reading {
	crn, whole := ibm.ParseCRN(text)
	isID := func(segment string) bool { return ibm.IsUUID(segment) || !hclscan.IsLiteral(segment) }
	switch {
	case partial && (!whole || (crn.ResourceType != "" && crn.ResourceType != "key")):
		return reading{form: someCRN, got: "a CRN"}
	case strings.ContainsAny(text, "*{}[]…") || strings.Contains(text, "..."):
		return reading{form: placeholder}
	case !whole:
		return reading{form: catalog.Other, got: "a malformed CRN, with " + strconv.Itoa(strings.Count(text, ":")+1) + " segments instead of 10"}
	case crn.ResourceType != "key" && crn.ResourceType+crn.Resource != "":
		return reading{form: catalog.AnyCRN, got: "the CRN of something that is neither an instance nor a key"}
	case !isID(crn.Instance) || (crn.ResourceType == "key" && !isID(crn.Resource)):
		return reading{form: catalog.AnyCRN, got: "a CRN with a segment that should be a UUID and is not"}
	case crn.ResourceType == "key" && b.instances[crn.Resource] != nil && !hclscan.IsLiteral(crn.Resource) && !partial:
		return reading{form: catalog.AnyCRN, got: "a CRN with an instance's GUID where the key's ID belongs"}
	}
	in, key := b.register(crn)
	if key != nil {
		return reading{catalog.KeyCRN, "the key's CRN", in, key}
	}
	return reading{catalog.InstanceCRN, "the instance's CRN", in, nil}
}
