package tfjson

import (
	"encoding/binary"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/zclconf/go-cty/cty"
)

type reader func(io.Reader) (*Snapshot, error)

// fixture returns a file that testdata/regenerate.sh made with OpenTofu.
func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "output", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func mustRead(t *testing.T, read reader, text string) *Snapshot {
	t.Helper()
	snapshot, err := read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

// wantActions checks that the snapshot has exactly these resources, in order, and that each can be looked up.
func wantActions(t *testing.T, s *Snapshot, want map[string]Action) {
	t.Helper()
	var got []string
	for _, r := range s.Resources {
		got = append(got, r.Address)
	}
	if addresses := slices.Sorted(maps.Keys(want)); !slices.Equal(got, addresses) {
		t.Fatalf("got addresses\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(addresses, "\n"))
	}
	for address, action := range want {
		if got := s.Resource(address).Action; got != action {
			t.Errorf("%s: got %v, want %v", address, got, action)
		}
	}
}

func wantAttribute(t *testing.T, o Object, name string, want cty.Value) {
	t.Helper()
	if got, ok := o.Attribute(name); !ok || !got.RawEquals(want) {
		t.Errorf("%s: got %#v, %v; want %#v", name, got, ok, want)
	}
}

func wantNoAttribute(t *testing.T, o Object, name string) {
	t.Helper()
	if got, ok := o.Attribute(name); ok {
		t.Errorf("%s: got %#v, want nothing", name, got)
	}
}

// withUnchanged adds the resources that are the same in the state and in the plan.
func withUnchanged(actions map[string]Action) map[string]Action {
	for _, address := range []string{
		`data.terraform_remote_state.shared`,
		`module.child["${y}"].data.terraform_remote_state.inner`,
		`module.child["${y}"].terraform_data.inner[0]`,
		`module.child["x].y"].data.terraform_remote_state.inner`,
		`module.child["x].y"].terraform_data.inner[0]`,
		`terraform_data.counted[0]`,
		`terraform_data.kept`,
		`terraform_data.keyed["${x}"]`,
		`terraform_data.keyed["a.b[0]"]`,
		`terraform_data.keyed["say \"hi\"\\"]`,
		`terraform_data.keyed["é\a"]`,
		`terraform_data.lookalike`,
	} {
		actions[address] = Keep
	}
	return actions
}

func sharedKey() cty.Value {
	return cty.ObjectVal(map[string]cty.Value{
		"id":      cty.StringVal("key-1"),
		"regions": cty.TupleVal([]cty.Value{cty.StringVal("eu-de"), cty.StringVal("eu-gb")}),
	})
}

func TestState(t *testing.T) {
	for _, name := range []string{"state.json", "show-state.json"} {
		t.Run(name, func(t *testing.T) {
			s := mustRead(t, ReadState, fixture(t, name))
			if s.Plan || s.Variables != nil {
				t.Errorf("got Plan %v and Variables %v in a state", s.Plan, s.Variables)
			}
			wantActions(t, s, withUnchanged(map[string]Action{
				"terraform_data.counted[1]":            Keep,
				"terraform_data.forgotten":             Keep,
				"terraform_data.old_name":              Keep,
				"terraform_data.replaced":              Keep,
				"terraform_data.replaced_create_first": Keep,
				"terraform_data.tainted":               Replace,
				"terraform_data.updated":               Keep,
			}))
			if r := s.Resource("terraform_data.counted"); r != nil {
				t.Errorf("got %s for an address without its key", r.Address)
			}

			remote := s.Resource(`module.child["x].y"].data.terraform_remote_state.inner`)
			if remote.Block != "module.child.data.terraform_remote_state.inner" || remote.Type != "terraform_remote_state" || !remote.Data {
				t.Errorf("got %+v", remote)
			}
			wantAttribute(t, remote.Before, "outputs", cty.ObjectVal(map[string]cty.Value{"key": sharedKey()}))
			wantNoAttribute(t, remote.After, "outputs")

			inner := s.Resource(`module.child["${y}"].terraform_data.inner[0]`)
			if inner.Block != "module.child.terraform_data.inner" || inner.Data {
				t.Errorf("got %+v", inner)
			}
			wantAttribute(t, inner.Before, "output", cty.StringVal("${y}"))
			wantAttribute(t, inner.Before, "triggers_replace", cty.NullVal(cty.DynamicPseudoType))
			wantNoAttribute(t, inner.Before, "crn")

			wantAttribute(t, s.Resource("terraform_data.lookalike").Before, "output",
				cty.ObjectVal(map[string]cty.Value{"value": cty.StringVal("inner"), "type": cty.StringVal("string")}))
		})
	}
}

func TestPlan(t *testing.T) {
	s := mustRead(t, ReadPlan, fixture(t, "plan.json"))
	if step := strings.Trim(string(s.Variables["step"]), `"`); !s.Plan || len(s.Variables) != 1 || step != "2" {
		t.Errorf("got Plan %v and Variables %s", s.Plan, s.Variables)
	}
	wantActions(t, s, withUnchanged(map[string]Action{
		"data.terraform_remote_state.deferred": Read,
		"terraform_data.counted[1]":            Delete,
		"terraform_data.created":               Create,
		"terraform_data.forgotten":             Forget,
		"terraform_data.new_name":              Keep,
		"terraform_data.replaced":              Replace,
		"terraform_data.replaced_create_first": Replace,
		"terraform_data.tainted":               Replace,
		"terraform_data.updated":               Update,
	}))

	shared := s.Resource("data.terraform_remote_state.shared")
	outputs := cty.ObjectVal(map[string]cty.Value{"key": sharedKey()})
	wantAttribute(t, shared.Before, "outputs", outputs)
	wantAttribute(t, shared.After, "outputs", outputs)
	wantAttribute(t, s.Resource("data.terraform_remote_state.deferred").After, "outputs", cty.DynamicVal)

	updated := s.Resource("terraform_data.updated")
	wantAttribute(t, updated.Before, "input", cty.StringVal("step 1"))
	wantAttribute(t, updated.After, "input", cty.StringVal("step 2"))
	wantAttribute(t, s.Resource("terraform_data.new_name").Before, "input", cty.StringVal("moved"))
	wantAttribute(t, s.Resource("terraform_data.replaced").After, "id", cty.DynamicVal)
	wantNoAttribute(t, s.Resource("terraform_data.counted[1]").After, "id")

	created := s.Resource("terraform_data.created")
	wantNoAttribute(t, created.Before, "input")
	wantAttribute(t, created.After, "input", cty.ObjectVal(map[string]cty.Value{
		"known": cty.StringVal("yes"),
		"later": cty.DynamicVal,
		"list": cty.TupleVal([]cty.Value{
			cty.StringVal("first"), cty.DynamicVal, cty.ObjectVal(map[string]cty.Value{"deep": cty.DynamicVal}),
		}),
	}))
}

func TestLessCommonDocuments(t *testing.T) {
	const key = `"mode":"managed","type":"ibm_kms_key","name":"k"`
	tests := map[string]struct {
		read reader
		text string
		want map[string]Action
	}{
		"empty state file":  {ReadState, `{"version":4,"lineage":"l","resources":[]}`, nil},
		"empty shown state": {ReadState, fixture(t, "show-empty-state.json"), nil},
		"empty plan":        {ReadPlan, fixture(t, "empty-plan.json"), nil},
		"deposed in a state file": {
			ReadState,
			`{"version":4,"resources":[{` + key + `,"instances":[{"deposed":"00000001","status":"tainted"},{}]}]}`,
			map[string]Action{"ibm_kms_key.k": Keep},
		},
		"deposed in a shown state": {
			ReadState,
			`{"format_version":"1.0","values":{"root_module":{"resources":[{` + key + `,"deposed_key":"00000001"}]}}}`,
			nil,
		},
		"deposed in a plan": {
			ReadPlan,
			`{"format_version":"1.2","resource_changes":[
				{` + key + `,"deposed":"00000001","change":{"actions":["delete"]}},
				{` + key + `,"change":{"actions":["no-op"]}}]}`,
			map[string]Action{"ibm_kms_key.k": Keep},
		},
		"ephemeral": {
			ReadPlan,
			`{"format_version":"1.2","resource_changes":[{"mode":"ephemeral","type":"t","name":"n","change":{"actions":["open"]}}]}`,
			nil,
		},
		"replaced without being destroyed": {
			ReadPlan,
			`{"format_version":"1.2","resource_changes":[{` + key + `,"change":{"actions":["forget","create"]}}]}`,
			map[string]Action{"ibm_kms_key.k": Create},
		},
		"tainted but not targeted": {
			ReadPlan,
			`{"format_version":"1.2","planned_values":{},"prior_state":{"values":{"root_module":{"resources":[{` + key + `,"tainted":true}]}}}}`,
			map[string]Action{"ibm_kms_key.k": Keep},
		},
		"relative addresses of format 0.1": {
			ReadState,
			`{"format_version":"0.1","values":{"root_module":{"child_modules":[{"address":"module.a","child_modules":[
				{"address":"module.a.module.b[2]","resources":[{"address":"ibm_kms_key.k",` + key + `,"index":1}]}]}]}}}`,
			map[string]Action{"module.a.module.b[2].ibm_kms_key.k[1]": Keep},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			wantActions(t, mustRead(t, test.read, test.text), test.want)
		})
	}
}

func encodeUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEncodings(t *testing.T) {
	const text = `{"version":4,"resources":[{"mode":"managed","type":"t","name":"n","instances":[{"index_key":"é🔑"}]}]}` + "\r\n"
	for name, encoded := range map[string]string{
		"UTF-8 with a mark":    "\ufeff" + text,
		"UTF-16LE with a mark": encodeUTF16(binary.LittleEndian, "\ufeff"+text),
		"UTF-16BE with a mark": encodeUTF16(binary.BigEndian, "\ufeff"+text),
		"UTF-16LE":             encodeUTF16(binary.LittleEndian, text),
		"UTF-16BE":             encodeUTF16(binary.BigEndian, text),
	} {
		t.Run(name, func(t *testing.T) {
			wantActions(t, mustRead(t, ReadState, encoded), map[string]Action{`t.n["é🔑"]`: Keep})
		})
	}
}
