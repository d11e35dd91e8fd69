package form_test

import (
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/form"
	"github.com/kmscheck/kmscheck/internal/model"
)

const (
	guid        = "3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c"
	keyID       = "9a8b7c6d-5e4f-4a3b-8c2d-1e0f9a8b7c6d"
	otherUUID   = "aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee"
	crnStart    = "crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:"
	instanceCRN = crnStart + guid + "::"
	keyCRN      = crnStart + guid + ":key:" + keyID
)

// seen knows one instance and one key.
type seen struct{}

func (seen) Show(text string) string { return text }

func (seen) FormOf(text string) (catalog.Form, bool) {
	f, ok := map[string]catalog.Form{guid: catalog.InstanceGUID, keyID: catalog.KeyID}[strings.ToLower(text)]
	return f, ok
}

func TestOfText(t *testing.T) {
	for _, test := range []struct {
		text       form.Text
		form       catalog.Form
		got        string
		identifier string
	}{
		{form.Text{Text: guid}, catalog.InstanceGUID, "the instance's GUID", guid},
		{form.Text{Text: keyID}, catalog.KeyID, "the key's ID", keyID},
		{form.Text{Text: otherUUID}, form.BareUUID, "a bare ID", ""},
		{form.Text{Text: instanceCRN}, catalog.InstanceCRN, "the instance's CRN", instanceCRN},
		{form.Text{Text: keyCRN}, catalog.KeyCRN, "the key's CRN", keyCRN},
		{form.Text{Text: "\u200b" + keyCRN + "\n"}, catalog.Other, "the key's CRN with stray spaces around it", keyCRN},
		{form.Text{Text: "a:alias:" + keyCRN}, catalog.AliasComposite, "an alias's composite ID", "a:alias:" + keyCRN},
		{form.Text{Text: "r:keyRing:" + instanceCRN}, catalog.RingComposite, "a key ring's composite ID", "r:keyRing:" + instanceCRN},
		{form.Text{Text: "crn:v1:bluemix"}, catalog.Other, "a malformed CRN, with 3 segments instead of 10", ""},
		{form.Text{Text: "crn:v1:bluemix", Partial: true}, form.SomeCRN, "a CRN", ""},
		{form.Text{Text: crnStart + guid + ":bucket:b"}, catalog.AnyCRN, "the CRN of something that is neither an instance nor a key", ""},
		{form.Text{Text: crnStart + guid + ":key:root"}, catalog.AnyCRN, "a CRN with a segment that should be a UUID and is not", ""},
		{form.Text{Text: "<your key>"}, form.Placeholder, "", ""},
		{form.Text{Text: "crn:v1:..."}, form.Placeholder, "", ""},
		{form.Text{Text: "a/0123"}, catalog.Other, "the account segment of a CRN", ""},
		{form.Text{Text: "root-key"}, catalog.Alias, `the text "root-key"`, ""},
		{form.Text{Text: "root-key", Secret: true}, catalog.Alias, "text that is not shown because it may be a secret", ""},
		{form.Text{Text: strings.Repeat("no way ", 20) + "!"}, catalog.Other, "a long text", ""},
		{form.Text{Text: "-4e6b", Partial: true}, form.Unknown, "", ""},
	} {
		if class := form.OfText(test.text, seen{}); class.Form != test.form || class.Got != test.got || class.Identifier != test.identifier {
			t.Errorf("%+v is %+v, want %q, %q and the identifier %q", test.text, class, test.form, test.got, test.identifier)
		}
	}
}

func TestOfAttribute(t *testing.T) {
	source := &catalog.Source{Holds: map[string]catalog.Form{"key_name": catalog.Name, "crn": catalog.KeyCRN}}
	if class, ok := form.OfAttribute(source, "ibm_kms_key", "key_name"); !ok || class.Got != "a name (ibm_kms_key.key_name)" {
		t.Errorf("a name is %+v, %t", class, ok)
	}
	if class, ok := form.OfAttribute(source, "ibm_kms_key", "crn"); ok {
		t.Errorf("a CRN is left to its text, but got %+v", class)
	}
}

func TestCompare(t *testing.T) {
	needs := func(f catalog.Form, tolerates ...catalog.Form) form.Need {
		return form.Need{Argument: &catalog.Argument{Needs: f, Tolerates: tolerates}}
	}
	source := form.Need{Argument: &catalog.Argument{Needs: catalog.InstanceGUID}, OnlyCRNsAreWrong: true}
	doubting := form.Need{Argument: &catalog.Argument{Needs: catalog.KeyCRN, Doubts: []catalog.Form{catalog.KeyID}}}
	for name, test := range map[string]struct {
		value   form.Value
		need    form.Need
		verdict model.Verdict
		splits  bool
		reason  model.ReasonKind
	}{
		"the form needed":        {value: form.Value{Text: keyCRN}, need: needs(catalog.KeyCRN), verdict: model.Fits},
		"a CRN for an ID":        {value: form.Value{Text: keyCRN}, need: needs(catalog.KeyID), verdict: model.Wrong},
		"a GUID for a key's ID":  {value: form.Value{Text: guid}, need: needs(catalog.KeyID), verdict: model.Wrong},
		"any UUID for an ID":     {value: form.Value{Text: otherUUID}, need: needs(catalog.KeyID), verdict: model.Fits},
		"any UUID for a CRN":     {value: form.Value{Text: otherUUID}, need: needs(catalog.KeyCRN), verdict: model.Wrong},
		"tolerated":              {value: form.Value{Text: instanceCRN}, need: needs(catalog.InstanceGUID, catalog.InstanceCRN), verdict: model.Fits},
		"doubted":                {value: form.Value{Text: keyID}, need: doubting, verdict: model.Doubtful},
		"capitals":               {value: form.Value{Text: strings.ToUpper(guid)}, need: needs(catalog.InstanceGUID), verdict: model.Doubtful},
		"an alias for an ID":     {value: form.Value{Text: "root"}, need: needs(catalog.KeyID), verdict: model.Doubtful},
		"the wrong segment":      {value: form.Value{Text: "key", Cuts: []string{keyCRN}}, need: needs(catalog.KeyID), verdict: model.Wrong},
		"a split without colons": {value: form.Value{Text: keyID, Cuts: []string{keyID}}, need: needs(catalog.InstanceGUID), verdict: model.Wrong, splits: true},
		"an ID for the parser":   {value: form.Value{Text: keyID}, need: needs(catalog.AnyCRN), verdict: model.Wrong, splits: true},
		"a ring's name":          {value: form.Value{Text: "blue"}, need: needs(catalog.RingName), verdict: model.Fits},
		"a ring's ID":            {value: form.Value{Text: "blue:keyRing:" + instanceCRN}, need: needs(catalog.RingName), verdict: model.Wrong},
		"a cluster as source":    {value: form.Value{Text: "c7abcdef0ghij"}, need: source, verdict: model.Fits},
		"a CRN as source":        {value: form.Value{Text: instanceCRN}, need: source, verdict: model.Wrong},
		"a placeholder":          {value: form.Value{Text: "xxx"}, need: needs(catalog.KeyCRN), reason: model.Placeholder},
		"a CRN around a default": {value: form.Value{Text: crnStart + guid + ":key:", Cuts: []string{""}, Default: "id"}, need: needs(catalog.KeyCRN), reason: model.OnlyDefault},
	} {
		test.value.Class = form.OfText(form.Text{Text: test.value.Text}, seen{})
		if j := form.Compare(test.value, test.need); j.Verdict != test.verdict || j.SplitsBareID != test.splits || j.Reason.Kind != test.reason {
			t.Errorf("%s: got %+v, want verdict %d, splits %t and the reason %q", name, j, test.verdict, test.splits, test.reason)
		}
	}
}
