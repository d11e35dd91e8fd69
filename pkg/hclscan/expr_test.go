package hclscan

import "testing"

func TestOperators(t *testing.T) {
	checkRows(t, fixtureRoot(t, ""), []row{
		{`[1 + "2", 1 - 2, 2 * 3, 1 / 4, 7 % 4, -(1)]`, `[3, -1, 6, 0.25, 3, -1]`},
		{`[1 < 2, 2 <= 2, 1 > 2, 1 >= 2, !true]`, `[true, true, false, false, false]`},
		{`[1 == 1, 1 == "1", null == null, "a" != "b", [1] == [1], { a = 1 } == { a = 2 }]`, `[true, false, true, true, true, false]`},
		{`0.1 + 0.2 == 0.3`, `true`},
		{`[1 + null, 1 + "a", -true, !null, 1 / 0]`, `[error, error, error, error, ?]`},
		{`[true && false, true || false, false && {}.a, {}.a || true, true && {}.a]`, `[false, true, false, true, error]`},
		{`[true && null, null || true, null || false]`, `[false, true, error]`},
		{`[can(true || "a"), can([] && false)]`, `[false, false]`},
		{`[var.n + 1, var.n + 1 == var.n + 1, var.n < 1]`, `[?, true, false | true]`},
		{`[var.s == 1, var.n == "1", var.b == "true", var.s == []]`, `[false, false, false, false]`},
		// A list never equals a tuple, and these may have become lists.
		{`tolist([]) == []`, `false | true`},
		{`(true ? [] : ["a"]) == []`, `false | true`},
		{`merge(tomap({ a = 1 })) == { a = 1 }`, `false | true`},
	})
}

func TestExpressions(t *testing.T) {
	checkRows(t, fixtureRoot(t, ""), []row{
		{`"a${1}%{ if true }b%{ endif }%{ for x in [1, 2] }${x}%{ endfor }"`, `"a1b12"`},
		{`["${[1]}", "a${null}", "a${[]}"]`, `[[1], error, error]`},
		{`"e${"\u0301"}" == "\u00e9"`, `true`},
		{`[true ? 1 : "a", true ? 1 : {}.a, null ? 1 : 2]`, `["1", 1, error]`},
		{`[[1, 2]["1"], [1][1], [1][-1], toset([1])[0], { a = 1 }["a"], { 1 = 2 }[1], null.a]`, `[2, error, error, error, 1, 2, error]`},
		{`[[{ a = 1 }][*].a, { a = 1 }[*].a, null[*].a, can(tolist(null)[*])]`, `[[1], [1], [], false]`},
		{`[for i, x in ["a", "b"] : "${i}${x}" if i > 0]`, `["1b"]`},
		{`[for k, x in toset(["b", "a"]) : k]`, `["a", "b"]`},
		{`{ for x in ["a", "b", "a"] : x => 1... }`, `{a = [1, 1], b = [1]}`},
		{`[{ for x in ["a", "a"] : x => 1 }, [for x in null : x], { (null) = 1 }]`, `[error, error, error]`},
		{`[{ a = 1, a = 2 }, can({ a = {}.b, a = 2 })]`, `[{a = 2}, false]`},
	})
}

// In each of these, HCL's own evaluation would lose the identifier or give a wrong answer.
func TestKnownPartsSurviveUnknowns(t *testing.T) {
	const guid = `"${key.a.guid}"`
	checkRows(t, fixtureRoot(t, ""), []row{
		{`var.u ? key.a.guid : null`, guid + ` | null`},
		{`var.u ? [{ id = key.a.guid }] : []`, `[] | [{id = ` + guid + `}]`},
		{`coalesce(var.u, key.a.guid)`, guid + ` | var.u`},
		{`[for x in var.u : key.a.guid]`, `[(` + guid + `)*]`},
		{`key.each`, `{… = (key.each[*])*}`},
		{`key.counted`, `[(key.counted[0])?]`},
		{`local.keys[var.u].guid`, guid + ` | "${key.b.guid}" | error`},
		{`merge(var.u, { b = key.a.guid }).b`, guid},
		{`flatten([var.u, [key.a.guid]])`, `[(?)*, ` + guid + `]`},
		{`try({ a = var.u, b = key.a.guid }, null)`, `{a = var.u, b = ` + guid + `}`},
		{`try(key.a.unmodelled, "x")`, `?`},
		{`true ? key.a.guid : key.a.id`, guid},
		{`jsondecode(jsonencode({ a = key.a.id, b = key.a.guid })).b`, guid},
		{`key.a.guid == "0123-abcd"`, `false | true`},
		{`can(regex(":us-", key.a.id))`, `false | true`},
	})
}

func TestConditionsCorrelate(t *testing.T) {
	checkRows(t, fixtureRoot(t, ""), []row{
		{`"${var.b ? 1 : 2}${var.b ? 3 : 4}"`, `"13" | "24"`},
		{`"${var.b ? 1 : 2}${var.c ? 3 : 4}"`, `"13" | "14" | "23" | "24"`},
		{`"${var.b ? 1 : 2}${local.off ? 3 : 4}"`, `"14" | "23"`},
		{`"${var.s == null ? 1 : 2}${var.s != null ? 3 : 4}"`, `"14" | "23"`},
		{`var.b ? key.counted[0].guid : "none"`, `"${key.counted[0].guid}" | "none"`},
		{`var.s == "a" && var.s == "b"`, `false`},
		{`(length(var.l) > 0) == (length(var.l) != 0)`, `true`},
		{`var.u != null && tostring(var.u) == null`, `false`},
		{`[for k, v in var.m : k if !can(key.each[k])]`, `[]`},
		{`[for x in var.o : x.on ? 1 : 2 if x.on][0]`, `1 | 2 | error`},
	})
}

func TestTokens(t *testing.T) {
	checkRows(t, fixtureRoot(t, ""), []row{
		{`{ "${var.s}-a" = 1, "${var.s}-b" = 2 }["${var.s}-b"]`, `2`},
		{`{ "${var.s}-a" = 1 }["${var.t}-a"]`, `1 | error`},
		{`["${var.s}-a" == "${var.s}-b", "${var.s}-a" == "${var.s}-a", "${var.s}-a" == "b-a"]`, `[false, true, false | true]`},
		{`[key.a.guid == "", key.a.guid == null, key.a.guid == key.a.id, key.a.guid == "key"]`, `[false, false, false, false]`},
		{`[for k, v in { (var.n) = 1 } : k == 1]`, `[false]`},
	})
}

// One element stands for all of an unknown collection, but they need not be alike.
func TestElementsOfAnUnknownMayDiffer(t *testing.T) {
	const either = `false | true`
	checkRows(t, fixtureRoot(t, `locals { copy = [for x in var.l : x] }`), []row{
		{`anytrue([for x in var.l : x == "a"]) && anytrue([for x in var.l : x == "b"])`, either},
		{`anytrue(var.o[*].on) && !alltrue(var.o[*].on)`, either},
		{`length([for x in var.l : x if x == "a"]) > 0 && length([for x in var.l : x if x == "b"]) > 0`, either},
		{`try(local.copy[0] == "a" && local.copy[1] == "b", false)`, either},
		{`[for m in [{ for k, v in var.m : k => v }] : try(m.a == "a" && m.b == "b", false)][0]`, either},
		{`flatten([for x in var.l : [for y in var.l : 1 if x == "a" && y == "b"]])`, `[(1)*]`},
		{`[for p in setproduct(var.l, var.l) : 1 if p[0] == "a" && p[1] == "b"]`, `[(1)*]`},
		{`length(merge([for x in var.l : x == "a" ? { a = 1 } : { b = 1 }]...))`, `0 | 1 | 2`},
		{`one(setunion(var.z, var.z))`, `? | null`},
		{`merge([for x in sort(["a", "${var.t}."]) : { k = x }]...).k`, `"${var.t}." | "a"`},
		{`can({ for x in flatten([var.u]) : "k" => x })`, either},
	})
}
