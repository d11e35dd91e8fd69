package tfjson

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestRefusals(t *testing.T) {
	const (
		secret   = "8675309"
		pull     = "terraform state pull"
		showPlan = "terraform show -json tfplan"
	)
	state, plan := fixture(t, "state.json"), fixture(t, "plan.json")
	resource := func(fields string) string {
		return `{"version":4,"resources":[{"mode":"managed","type":"t","name":"n",` + fields + `}]}`
	}
	tests := map[string]struct {
		read   reader
		text   string
		cause  error
		advice string
	}{
		"empty":               {ReadState, "", errEmpty, pull},
		"blank":               {ReadPlan, "\ufeff \r\n", errEmpty, showPlan},
		"binary plan":         {ReadPlan, "PK\x03\x04\x14\x00" + secret, errBinaryPlan, "terraform show -json PLAN"},
		"encrypted state":     {ReadState, fixture(t, "encrypted-state.json"), errEncrypted, "tofu show -json >"},
		"encrypted plan":      {ReadPlan, fixture(t, "encrypted-plan.json"), errEncrypted, "tofu show -json PLAN"},
		"events":              {ReadPlan, fixture(t, "events.jsonl"), errEvents, showPlan},
		"one event":           {ReadPlan, `{"@level":"info","@message":"` + secret + `"}`, errEvents, showPlan},
		"backend settings":    {ReadState, fixture(t, "backend.json"), errBackend, pull},
		"errored plan":        {ReadPlan, fixture(t, "errored-plan.json"), errErrored, "fix the errors"},
		"plan as state":       {ReadState, plan, errIsPlan, "pass it to --plan"},
		"state file as plan":  {ReadPlan, state, errIsState, "pass it to --state"},
		"shown state as plan": {ReadPlan, fixture(t, "show-state.json"), errIsState, "pass it to --state"},
		"truncated":           {ReadState, state[:len(state)/2], errTruncated, pull},
		"noise before":        {ReadPlan, "[command]terraform show " + secret + "\n" + plan, errNoise, "terraform_wrapper"},
		"noise after":         {ReadPlan, plan + "::debug::" + secret, errTrailing, "terraform_wrapper"},
		"damaged":             {ReadState, "{\n\"version\": 4,\n" + secret + "}", errSyntax, "on line 3"},
		"nested too deeply":   {ReadState, `{"a":` + strings.Repeat("[", 20000), errSyntax, pull},
		"old state file":      {ReadState, `{"version":3,"lineage":"l","modules":[]}`, errVersion, pull},
		"new state file":      {ReadState, `{"version":` + secret + `,"lineage":"l","resources":{}}`, errVersion, "upgrade"},
		"new state format":    {ReadState, `{"format_version":"2.0"}`, errVersion, "upgrade"},
		"new plan format":     {ReadPlan, `{"format_version":"` + secret + `.0","planned_values":{}}`, errVersion, "upgrade"},
		"other JSON":          {ReadState, `{"name":"` + secret + `","version":"1.0.0"}`, errOther, pull},
		"validate -json":      {ReadState, `{"format_version":"1.0","valid":true}`, errOther, pull},
		"wrong field type":    {ReadState, resource(`"instances":` + secret), errShape, pull},
		"malformed module":    {ReadState, resource(`"module":"` + secret + `"`), errAddress, pull},
		"malformed key":       {ReadState, resource(`"instances":[{"index_key":-` + secret + `}]`), errAddress, pull},
		"unknown action": {
			ReadPlan,
			`{"format_version":"1.9","resource_changes":[{"mode":"managed","type":"t","name":"n","change":{"actions":["` + secret + `"]}}]}`,
			errAction, "upgrade",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := test.read(strings.NewReader(test.text))
			if !errors.Is(err, test.cause) {
				t.Fatalf("got %v, want %v", err, test.cause)
			}
			if !strings.Contains(err.Error(), test.advice) {
				t.Errorf("%q lacks %q", err, test.advice)
			}
			if strings.Contains(err.Error(), secret) {
				t.Errorf("%q quotes the input", err)
			}
		})
	}
}

func TestReadFailure(t *testing.T) {
	if _, err := ReadState(iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the reader's error", err)
	}
}

func TestSizeLimit(t *testing.T) {
	if _, err := readText(strings.NewReader("{  }"), 4); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	long := strings.NewReader("{" + strings.Repeat(" ", 100))
	if _, err := readText(long, 4); !errors.Is(err, errTooLarge) {
		t.Errorf("past the limit: got %v, want %v", err, errTooLarge)
	}
	if long.Len() == 0 {
		t.Error("the input was read to its end")
	}
}
