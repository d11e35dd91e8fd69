package form

import (
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// Value is a classified value, with what of its history bears on a verdict.
type Value struct {
	Class
	Text string
	// Cuts are the texts that it was computed from, latest first.
	Cuts []string
	// Default names a root variable whose default shaped it.
	Default string
}

// Need is what an argument takes.
type Need struct {
	*catalog.Argument
	// OnlyCRNsAreWrong is for an argument in which any other text may be right.
	OnlyCRNsAreWrong bool
}

// Judgement is how a value compares with a need.
type Judgement struct {
	Verdict model.Verdict
	// Got describes the value, and says what is doubtful about it.
	Got string
	// SplitsBareID is set if the value is split as a CRN, but is a bare ID.
	SplitsBareID bool
	// Reason goes with the verdict Unknown. It is zero if the evaluator's reason stands.
	Reason model.Reason
}

// IsBareID reports whether a form is that of a UUID.
func IsBareID(f catalog.Form) bool {
	return f == catalog.KeyID || f == catalog.InstanceGUID || f == BareUUID
}

func isCRN(f catalog.Form) bool {
	return f == catalog.InstanceCRN || f == catalog.KeyCRN || f == catalog.AnyCRN || f == SomeCRN
}

// IsPieceOfCRN reports whether any of the texts that a value was cut from is a CRN.
func IsPieceOfCRN(cuts []string) bool {
	return slices.ContainsFunc(cuts, func(text string) bool { return strings.HasPrefix(text, "crn:") })
}

// Compare judges a value that is neither null, empty nor failing.
func Compare(v Value, need Need) Judgement {
	wantsID := need.Needs == catalog.InstanceGUID || need.Needs == catalog.KeyID
	takesID := wantsID || slices.Contains(need.Tolerates, catalog.InstanceGUID)
	takesCRN := !wantsID || slices.Contains(need.Tolerates, catalog.InstanceCRN)
	j := Judgement{Got: v.Got}
	switch {
	case v.Form == Placeholder:
		j.Reason = model.Reason{Kind: model.Placeholder}
	case v.Form == catalog.AnyCRN && takesCRN && v.Default != "" && len(v.Cuts) > 0:
		j.Reason = model.Reason{Kind: model.OnlyDefault, Subject: "var." + v.Default, Detail: "not a whole CRN"}
	case v.Form == Unknown || (v.Form == SomeCRN && takesCRN):
	case need.Needs == catalog.AnyCRN:
		j.Verdict, j.SplitsBareID = wrongIf(IsBareID(v.Form)), IsBareID(v.Form)
	case need.Needs == catalog.RingName:
		j.Verdict = wrongIf(v.Form == catalog.RingComposite)
	case need.OnlyCRNsAreWrong:
		j.Verdict = wrongIf(isCRN(v.Form))
	case need.Needs == catalog.InstanceGUID && ibm.IsUUID(v.Text) && v.Form != catalog.KeyID && v.Text != strings.ToLower(v.Text):
		j.Verdict, j.Got = model.Doubtful, "a GUID in capitals, which IBM writes in lower case"
	case v.Form == need.Needs || need.Needs == catalog.Anything || slices.Contains(need.Tolerates, v.Form) || (v.Form == BareUUID && takesID):
		j.Verdict = model.Fits
	case slices.Contains(need.Doubts, v.Form):
		j.Verdict = model.Doubtful
	// A CRN's segment, such as "key", only looks like an alias.
	case v.Form == catalog.Alias && need.Needs == catalog.KeyID && !IsPieceOfCRN(v.Cuts):
		j.Verdict, j.Got = model.Doubtful, v.Got+", which works only if this service takes a key's alias"
	default:
		// A split that finds no colon leaves the ID as it is.
		j.Verdict, j.SplitsBareID = model.Wrong, IsBareID(v.Form) && len(v.Cuts) > 0 && v.Cuts[0] == v.Text
	}
	return j
}

func wrongIf(wrong bool) model.Verdict {
	if wrong {
		return model.Wrong
	}
	return model.Fits
}
