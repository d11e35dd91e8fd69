package tfjson

import (
	"strings"
	"sync"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func TestAttribute(t *testing.T) {
	stored := func(value string) Object { return storedObject([]byte(`{"a":` + value + `}`)) }
	planned := func(values, unknown string) Object { return shownObject([]byte(values), []byte(unknown)) }
	pair := func(kind string) cty.Value {
		return cty.ObjectVal(map[string]cty.Value{"type": cty.StringVal(kind), "value": cty.True})
	}
	tests := map[string]struct {
		object Object
		want   cty.Value
	}{
		"exact integer":      {stored(`9007199254740993`), cty.NumberIntVal(9007199254740993)},
		"exponent":           {stored(`15E+2`), cty.NumberIntVal(1500)},
		"huge number":        {stored(`1e999999999`), cty.DynamicVal},
		"tiny number":        {stored(`1e-999999999`), cty.DynamicVal},
		"long number":        {stored(strings.Repeat("9", 1<<20)), cty.DynamicVal},
		"empty collections":  {stored(`[[],{}]`), cty.TupleVal([]cty.Value{cty.EmptyTupleVal, cty.EmptyObjectVal})},
		"wrapper":            {stored(`{"value":true,"type":"bool"}`), cty.True},
		"map with no type":   {stored(`{"value":true,"type":"kms"}`), pair("kms")},
		"nested block":       {stored(`[{"value":true,"type":"bool"}]`), cty.TupleVal([]cty.Value{pair("bool")})},
		"unknown object":     {planned(`null`, `true`), cty.DynamicVal},
		"unknown below null": {planned(`{"a":null}`, `{"a":[{"b":true}]}`), cty.DynamicVal},
		"known null":         {planned(`{"a":null}`, `{"a":[]}`), cty.NullVal(cty.DynamicPseudoType)},
		"short marks":        {planned(`{"a":[null,true]}`, `{"a":[true]}`), cty.TupleVal([]cty.Value{cty.DynamicVal, cty.True})},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { wantAttribute(t, test.object, "a", test.want) })
	}

	wantNoAttribute(t, Object{}, "a")
	wantNoAttribute(t, planned(`{}`, `{"a":false}`), "a")
}

func TestDeepNestingEndsInUnknown(t *testing.T) {
	want := cty.DynamicVal
	for range maxDepth + 1 {
		want = cty.TupleVal([]cty.Value{want})
	}
	deep := strings.Repeat("[", 9000) + strings.Repeat("]", 9000)
	wantAttribute(t, storedObject([]byte(`{"a":`+deep+`}`)), "a", want)
}

func TestConcurrentAttribute(t *testing.T) {
	object := storedObject([]byte(`{"a":true}`))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() { wantAttribute(t, object, "a", cty.True) })
	}
	group.Wait()
}
