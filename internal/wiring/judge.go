package wiring

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// judge gives each candidate of a use its verdict, and the instance or key it stands for.
func (b *builder) judge(u *model.Use) {
	for _, a := range u.Arguments() {
		for _, c := range a.Candidates {
			b.judgeForm(c)
			if c.Verdict == model.Fits || c.Verdict == model.Doubtful || c.Verdict == model.Unknown {
				b.identify(c)
			}
		}
		judgeBlank(a)
	}
	for _, a := range []*model.Argument{u.Account, u.PrivateEndpoint, u.Endpoint} {
		if a != nil {
			for _, c := range a.Candidates {
				c.Verdict = plainVerdict(c)
			}
		}
	}
	for _, c := range u.Account.Given() {
		if r := b.read(c); r.instance != nil || r.key != nil || r.form == bareUUID || r.form == catalog.Group || strings.HasPrefix(c.Text, "a/") {
			c.Form, c.Got = catalog.Other, r.got
		}
	}
	// A faulty instance or key is most likely cut from the same value.
	if u.Account != nil && !u.Instance.IsFaulty() && !u.Key.IsFaulty() {
		for _, c := range u.Account.Candidates {
			if c.Verdict == model.Broken {
				b.judgeFailure(c)
			}
		}
	}
}

// judgeFailure looks for a bare ID behind an expression that fails. A failure
// that came through a resource has its finding at that resource.
func (b *builder) judgeFailure(c *model.Candidate) {
	if len(c.Trace.Cuts) > 0 && c.Trace.Resource == nil {
		markSplitID(c, b.readText(c.Trace.Cuts[0], c.Secret, false))
	}
}

// plainVerdict is for a value that needs no particular form.
func plainVerdict(c *model.Candidate) model.Verdict {
	switch {
	case model.IsBlank(c.Alternative):
		return model.Blank
	case c.Kind == hclscan.Failure:
		return model.Broken
	case c.Kind != hclscan.Text || c.Reason != "" || isPlaceholder(hclscan.Redact(c.Text, "")):
		return model.Unknown
	}
	return model.Fits
}

func (b *builder) judgeForm(c *model.Candidate) {
	spec := c.Argument.Spec
	switch {
	case model.IsBlank(c.Alternative) || (spec.None != "" && c.Text == spec.None):
		c.Verdict = model.Blank
		return
	case c.Kind == hclscan.Failure:
		c.Verdict = model.Broken
		if spec.Needs != catalog.RingName && !c.Argument.OnlyCRNs {
			b.judgeFailure(c)
		}
		return
	}
	r := b.read(c)
	c.Form, c.Got, c.Instance, c.Key = r.form, r.got, r.instance, r.key
	wantsID := spec.Needs == catalog.InstanceGUID || spec.Needs == catalog.KeyID
	takesID := wantsID || slices.Contains(spec.Tolerates, catalog.InstanceGUID)
	takesCRN := !wantsID || slices.Contains(spec.Tolerates, catalog.InstanceCRN)
	isCRN := r.form == catalog.InstanceCRN || r.form == catalog.KeyCRN || r.form == catalog.AnyCRN || r.form == someCRN
	switch {
	case r.form == placeholder:
		c.Verdict, c.Reason = model.Unknown, "it holds a placeholder, not yet a value"
	case r.form == catalog.AnyCRN && takesCRN && c.Default != "" && len(c.Trace.Cuts) > 0:
		c.Verdict, c.Reason = model.Unknown, "it is not a whole CRN with the default of var."+c.Default+", which has no value yet"
	case r.form == unknownForm || (r.form == someCRN && takesCRN):
		c.Verdict = model.Unknown
	case spec.Needs == catalog.AnyCRN:
		c.Verdict = model.Fits
		markSplitID(c, r)
	case spec.Needs == catalog.RingName:
		c.Verdict = verdictIf(r.form == catalog.RingComposite)
	case c.Argument.OnlyCRNs:
		c.Verdict = verdictIf(isCRN)
	case spec.Needs == catalog.InstanceGUID && ibm.IsUUID(c.Text) && r.key == nil && c.Text != strings.ToLower(c.Text):
		c.Verdict, c.Got = model.Doubtful, "a GUID in capitals, which IBM writes in lower case"
	case r.form == spec.Needs || spec.Needs == catalog.Anything || slices.Contains(spec.Tolerates, r.form) || (r.form == bareUUID && takesID):
		c.Verdict = model.Fits
	case slices.Contains(spec.Doubts, r.form):
		c.Verdict = model.Doubtful
	case r.form == catalog.Alias && spec.Needs == catalog.KeyID && !c.IsPieceOfCRN():
		c.Verdict, c.Got = model.Doubtful, r.got+", which works only if this service takes a key's alias"
	default:
		// A split that finds no colon leaves the ID as it is.
		if c.Verdict = model.Wrong; len(c.Trace.Cuts) > 0 && c.Trace.Cuts[0] == c.Text {
			markSplitID(c, r)
		}
	}
}

func verdictIf(wrong bool) model.Verdict {
	if wrong {
		return model.Wrong
	}
	return model.Fits
}

// markSplitID marks a candidate that takes a segment of what was read, if that is a bare ID.
func markSplitID(c *model.Candidate, r reading) {
	if r.form == catalog.KeyID || r.form == catalog.InstanceGUID || (r.form == bareUUID && r.got != "") {
		c.Verdict, c.SplitsBareID, c.Form, c.Got, c.Instance, c.Key = model.Wrong, true, r.form, r.got, r.instance, r.key
	}
}

// identify finds the instance or key of a value whose text does not settle it.
func (b *builder) identify(c *model.Candidate) {
	a := c.Argument
	switch {
	case a != a.Use.Key:
		if c.Instance == nil && c.Form != placeholder && a.Spec.Needs != catalog.RingName {
			c.Instance = b.instanceOrOpaque(c.Text, c.Reason)
		}
		c.Key = nil
	case c.Key != nil || c.Form == placeholder:
	case c.Form == bareUUID:
		c.Key = b.keyIn(instanceBeside(a.Use, c), c.Text)
		c.Instance = c.Key.Instance
	case c.Form == catalog.Alias && hclscan.IsLiteral(c.Text):
		c.Key = b.keyIn(instanceBeside(a.Use, c), c.Text)
		c.Key.Alias, c.Key.Opaque, c.Key.Label = model.Fact{c.Alternative}, "", "the key with this alias"
		c.Instance = c.Key.Instance
		if r := c.Trace.Resource; r != nil && !r.IsData() && b.existing(r) == nil {
			c.Key.New = true
		}
	case c.Verdict == model.Unknown:
		c.Key = b.unknownKey(c.Alternative)
		c.Instance = c.Key.Instance
	}
}

// instanceBeside is the one instance that is named beside a key, or nil.
func instanceBeside(u *model.Use, key *model.Candidate) *model.Instance {
	var only *model.Instance
	for _, c := range u.Instance.Given() {
		if c.When.And(key.When).Possible() {
			if c.Verdict == model.Wrong || (only != nil && only != c.Instance) {
				return nil
			}
			only = c.Instance
		}
	}
	return only
}

// judgeBlank handles a required argument that gets nothing in any alternative.
func judgeBlank(a *model.Argument) {
	if !a.Spec.Required || len(a.Given()) > 0 {
		return
	}
	for _, c := range a.Candidates {
		if c.Verdict != model.Blank {
			continue
		}
		c.Got = "an empty string"
		if c.Kind == hclscan.Null {
			c.Got = "null"
		}
		r := c.Trace.Resource
		switch {
		case r != nil && r.IsData():
			c.Verdict, c.Got = model.Wrong, c.Got+": "+r.Block()+" sets "+c.Trace.Attribute+" only if it looks up by it"
		case c.Default != "":
			c.Verdict, c.Reason = model.Unknown, "it is "+c.Got+" with the default of var."+c.Default+", which has no value yet"
		default:
			c.Verdict = model.Wrong
		}
	}
}
