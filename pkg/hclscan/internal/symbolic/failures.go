package symbolic

import (
	"fmt"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// FailureSet gathers the conditions under which building a value fails.
type FailureSet struct {
	Context *Context
	When    logic.Formula
	// First is the failure to report: the first one added, or the first that try can catch.
	First Value
	// Several is set once a Many item is read, any of whose elements may fail.
	Several bool
}

// NewFailureSet starts with no failures.
func (cx *Context) NewFailureSet() FailureSet { return FailureSet{Context: cx, When: logic.Never} }

// Add notes a failure where when holds.
func (f *FailureSet) Add(when logic.Formula, failure Value) {
	if when == logic.Never {
		return
	}
	if f.First.Node == nil || (failure.Catchable && !f.First.Catchable) {
		f.First = failure
	}
	f.When = f.Context.Logic.Or(f.When, when)
}

// Succeeding lists the alternatives of v that can occur under when, and notes those
// that fail.
func (f *FailureSet) Succeeding(when logic.Formula, v Value) []Option {
	options := f.Context.Branches(v)
	kept := options[:0]
	for _, o := range options {
		if o.When = f.Context.Logic.And(when, o.When); o.Value.Kind == KindFailure {
			f.Add(o.When, o.Value)
		} else if o.When != logic.Never {
			kept = append(kept, o)
		}
	}
	return kept
}

// OrValue is the failure where building v failed, and otherwise v. Outside try and can, a failure under
// only some conditions is dropped: Terraform stops there, so the value does not matter.
func (f *FailureSet) OrValue(v Value) Value {
	switch {
	case f.Context.InTry && f.Several:
		return f.Context.Either(f.Context.forAnyElement(f.When), f.First, v)
	case f.Context.InTry || f.When == logic.Always:
		return f.Context.Either(f.When, f.First, v)
	}
	return v
}

// Verdict is a value read as a condition: where it is true, and where false. Where neither holds, it
// failed. Marks records whether a root variable's default had a part in it.
type Verdict struct {
	Yes, No logic.Formula
	Marks   *Trail
}

// Test reads v as a condition, under when.
func (f *FailureSet) Test(when logic.Formula, v Value) Verdict {
	cx := f.Context
	result := Verdict{Yes: logic.Never, No: logic.Never}
	for _, o := range f.Succeeding(when, cx.ToBool(v)) {
		yes, no := logic.Never, logic.Never
		switch {
		case o.Value.Kind == KindNull:
			f.Add(o.When, cx.Fail("a condition is null").WithMarks(o.Value.Trail))
		case o.Value.Kind == KindUnknown:
			yes, no = cx.Symbols.isTrue(o.Value.Symbol), cx.Symbols.isFalse(o.Value.Symbol)
			if cx.InTry {
				f.Add(cx.Logic.And(o.When, cx.Symbols.IsNullSymbol(o.Value.Symbol)), cx.Fail("a condition is null"))
			}
		case o.Value.Truth:
			yes = logic.Always
		default:
			no = logic.Always
		}
		result.Yes = cx.Logic.Or(result.Yes, cx.Logic.And(o.When, yes))
		result.No = cx.Logic.Or(result.No, cx.Logic.And(o.When, no))
		result.Marks = DefaultMark(result.Marks, o.Value.Trail)
	}
	return result
}

// Decide is the boolean value of a verdict, or the failure that left it open.
func (f *FailureSet) Decide(v Verdict) Value {
	cx := f.Context
	c := NewChooser(cx)
	c.Add(v.Yes, cx.Bool(true))
	c.Add(v.No, cx.Bool(false))
	if cx.InTry || len(c.Options) == 0 {
		c.Add(cx.Logic.Without(f.When, cx.Logic.Or(v.Yes, v.No)), f.First)
	}
	return c.Value().WithMarks(v.Marks)
}

// Elements lists the items of every alternative of a list or set. Since the
// alternatives exclude each other, the result is one list again.
func (f *FailureSet) Elements(v Value) []Item {
	var items []Item
	for _, o := range f.Succeeding(logic.Always, v) {
		if !f.Expect(o, configs.TypeList) {
			continue
		}
		for _, it := range f.Context.ItemsOf(o.When, o.Value) {
			f.Several = f.Several || it.Many
			items = append(items, it.Keyless())
		}
	}
	return items
}

// Expect notes where an operand is null or does not convert to a kind of
// collection, and reports whether it may be one.
func (f *FailureSet) Expect(o Option, kind configs.TypeKind) bool {
	if o.Value.Kind == KindNull || !o.Value.TypeKind().ConvertsTo(kind) {
		f.Add(o.When, f.Context.Fail("a "+kind.Name()+" is needed here").WithMarks(o.Value.Trail))
		return false
	}
	if f.Context.InTry && o.Value.Kind == KindUnknown {
		f.UnlessNull(o)
		f.Add(f.Context.Logic.And(o.When, f.Context.Symbols.Misfit(o.Value.Symbol, kind)), f.Context.Fail("a "+kind.Name()+" is needed here"))
	}
	return true
}

// MayFail notes that an operation which cannot be followed may be rejected.
func (f *FailureSet) MayFail(operation string, operands ...Value) {
	if f.Context.InTry {
		f.Add(f.Context.Symbols.UnknownTest("fails "+operation, operands...), f.Context.Fail("an operation on an unknown value fails"))
	}
}

// UnlessNull notes that an unknown operand fails if it turns out null.
func (f *FailureSet) UnlessNull(o Option) {
	if f.Context.InTry && o.Value.Kind == KindUnknown {
		f.Add(f.Context.Logic.And(o.When, f.Context.Symbols.IsNull(o.Value)), f.Context.Fail("a value is null"))
	}
}

// Spread computes the items, and gives each alternative an item of its own. Afterwards each Lazy.Value is
// set, and is neither a choice nor a failure.
func (f *FailureSet) Spread(items []Item) []Item {
	var out []Item
	for _, it := range items {
		f.Several = f.Several || it.Many
		for _, o := range f.Succeeding(it.When, f.Context.ValueOf(it)) {
			out = append(out, Item{When: o.When, Many: it.Many, Loose: it.Loose, Lazy: Ready(o.Value)})
		}
	}
	return out
}

// Keys makes an item, still without a value, for each text that a key may be.
func (f *FailureSet) Keys(when logic.Formula, key Value) []Item {
	var items []Item
	for _, o := range f.Succeeding(when, f.Context.ToString(key)) {
		if o.Value.Kind == KindNull {
			f.Add(o.When, f.Context.Fail("a key is null").WithMarks(o.Value.Trail))
			continue
		}
		f.UnlessNull(o)
		items = append(items, Item{When: o.When, Key: ScalarText(o.Value), KeyTrail: o.Value.Trail})
	}
	return items
}

// InPlaceOfFailure returns an unknown to use for a count or for_each that fails wherever within holds. The
// block then still has an instance, and its arguments stay in the report.
func (f *FailureSet) InPlaceOfFailure(within logic.Formula) (Value, bool) {
	if f.When == logic.Never || f.Context.Logic.Without(within, f.When) != logic.Never {
		return Value{}, false
	}
	return f.Context.Symbols.Unknown(FailureReason(f.First)), true
}

// FailureReason is the message of a failure, with the default that led to it.
func FailureReason(failure Value) string {
	if t := failure.Trail; t != nil && t.Defaulted != nil {
		return fmt.Sprintf("with the default of var.%s, %s", t.Defaulted.Name, failure.Text)
	}
	return failure.Text
}
