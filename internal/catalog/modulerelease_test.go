package catalog

import "testing"

func TestPickReleaseBehavesLikeTheOneThatTerraformInstalls(t *testing.T) {
	t.Parallel()
	r := &Repository{Newest: "3.4.0", Changes: map[string]string{"a": "1.2.0", "b": "1.2.5", "c": "2.0.0", "d": "3.1.0"}}
	for _, test := range []struct {
		constraint, ref string
		lastChange      string
		doubts          bool
	}{
		{lastChange: "3.1.0"},
		{constraint: "1.1.9", lastChange: "0.0.0"},
		{constraint: "1.2.0", lastChange: "1.2.0"},
		{constraint: "v1.2.4", lastChange: "1.2.0"},
		{constraint: "= 1.2.5", lastChange: "1.2.5"},
		{constraint: "~> 1.0", lastChange: "1.2.5"},
		{constraint: "~> 1.1.0", lastChange: "0.0.0"},
		{constraint: "~> 1.2.1", lastChange: "1.2.5"},
		{constraint: ">= 1.0.0", lastChange: "3.1.0"},
		{constraint: ">= 1.0.0, < 2.0.0", lastChange: "1.2.5"},
		{constraint: ">= 1.0.0, <= 2.0.0", lastChange: "2.0.0"},
		{constraint: "> 2.3.0, < 3.0.0", lastChange: "2.0.0"},
		{constraint: "~> 2.0, != 2.0.0", lastChange: "2.0.0"},
		{constraint: "not a version", lastChange: "3.1.0"},
		{constraint: "3.4.1", lastChange: "3.1.0", doubts: true},
		{constraint: "~> 4.0", lastChange: "3.1.0", doubts: true},
		{constraint: "> 2, < 1", lastChange: "3.1.0", doubts: true},
		{ref: "v1.2.3", lastChange: "1.2.0"},
		{ref: "main", lastChange: "3.1.0"},
		{ref: "v9.0.0", lastChange: "3.1.0", doubts: true},
		{ref: "my-branch", lastChange: "3.1.0", doubts: true},
		{ref: "1234567", lastChange: "3.1.0", doubts: true},
	} {
		release, doubt := r.pickRelease(test.constraint, test.ref)
		if got := r.lastChange(release).String(); got != test.lastChange || (doubt != "") != test.doubts {
			t.Errorf("%+v: got the behaviour of %s, and the doubt %q", test, got, doubt)
		}
	}
}
