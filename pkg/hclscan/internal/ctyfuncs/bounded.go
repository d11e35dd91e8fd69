package ctyfuncs

import (
	"math/big"
	"regexp"
	"strings"

	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/kmscheck/kmscheck/internal/source"
)

// Indent is indent, for results of up to limit bytes.
func Indent(limit int) function.Function {
	return define(cty.String, func(args []cty.Value) (cty.Value, error) {
		lines := 1 + strings.Count(args[1].AsString(), "\n")
		if args[0].AsBigFloat().Cmp(big.NewFloat(float64(limit/lines))) > 0 {
			return cty.NilVal, ErrTooCostly
		}
		return stdlib.IndentFunc.Call(args)
	}, cty.Number, cty.String)
}

// ParseInt is parseint, for numbers no longer than a file may hold.
func ParseInt() function.Function {
	return define(cty.Number, func(args []cty.Value) (cty.Value, error) {
		if args[0].Type() == cty.String && len(args[0].AsString()) > source.MaxDigits {
			return cty.NilVal, ErrTooCostly
		}
		return stdlib.ParseIntFunc.Call(args)
	}, cty.DynamicPseudoType, cty.Number)
}

// YAMLWork estimates from above what decoding a text takes, in units of about
// a microsecond. The parser has no limits of its own.
func YAMLWork(text string) int {
	count := func(marks ...string) (n int) {
		for _, mark := range marks {
			n += strings.Count(text, mark)
		}
		return n
	}
	// Each word is compared with every open bracket, and each level of nesting takes stack.
	work := len(text)/16 + count("[", "{")*(len(text)/4096+4) + 4*count("- ", "? ")
	if merges := count("<<"); merges > 0 {
		// Each merge may copy every key.
		work += (merges + count("*")) * count(":", ",") / 16
	}
	return work
}

// hugeNumberAsKey matches a key such as 1e99999, which the parser would write out with all its digits.
var hugeNumberAsKey = regexp.MustCompile(`\b[\d._]+[eE][-+]?\d{5,}["']?\s*:`)

// YAMLDecode is yamldecode, for results of up to limit values. Aliases share
// what they name, so a short text may stand for any number.
func YAMLDecode(limit int) function.Function {
	return define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
		text := args[0].AsString()
		if hasLongNumber(text) || hugeNumberAsKey.MatchString(text) {
			return cty.NilVal, ErrTooCostly
		}
		// The library's own function compares types, which follows every alias.
		v, err := yaml.Standard.Unmarshal([]byte(text), cty.DynamicPseudoType)
		if err == nil && remaining(v.Type(), limit) < 0 {
			return cty.NilVal, ErrTooCostly
		}
		return v, err
	}, cty.String)
}

func hasLongNumber(text string) bool {
	for digits := range strings.FieldsFuncSeq(text, func(r rune) bool { return (r < '0' || r > '9') && r != '_' }) {
		if len(digits) > source.MaxDigits {
			return true
		}
	}
	return false
}

// remaining takes one from budget for each value of a type, and stops below zero.
func remaining(t cty.Type, budget int) int {
	budget--
	switch {
	case budget < 0:
	case t.IsTupleType():
		for _, element := range t.TupleElementTypes() {
			budget = remaining(element, budget)
		}
	case t.IsObjectType():
		for _, attribute := range t.AttributeTypes() {
			budget = remaining(attribute, budget)
		}
	}
	return budget
}
