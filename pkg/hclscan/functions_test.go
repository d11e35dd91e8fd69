package hclscan

import (
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
)

func functionRows() map[string][]row {
	return map[string][]row{
		"abs":     {{`abs(-1.5)`, `1.5`}, {`abs("a")`, `error`}, {`abs(var.n) == null`, `false`}, {`abs(var.b ? -1 : 2)`, `1 | 2`}},
		"alltrue": {{`alltrue([])`, `true`}, {`alltrue(["true", null])`, `false`}, {`alltrue([var.b, false])`, `false`}, {`alltrue([var.b])`, `false | true`}},
		"anytrue": {{`anytrue([])`, `false`}, {`anytrue([var.b, true])`, `true`}, {`anytrue(var.o[*].on)`, `false | true`}},
		"can": {
			{`can({}.a)`, `false`}, {`can([{}.a])`, `false`}, {`can(key.a.unmodelled)`, `true`}, {`can(var.m.a)`, `false | true`},
			{`can(local.undeclared)`, `error`}, {`can(regex("^crn:", key.a.id))`, `true`}, {`can(regex("^crn:", key.a.guid))`, `false`},
		},
		"ceil":  {{`ceil(1.2)`, `2`}, {`ceil(var.n)`, `?`}},
		"chomp": {{`chomp(" a\r\n\n")`, `" a"`}, {`chomp("${key.a.guid}\n")`, `"${key.a.guid}"`}, {`chomp(var.s)`, `?`}},
		"coalesce": {
			{`coalesce(null, "", "a")`, `"a"`}, {`coalesce(1, "a")`, `"1"`}, {`coalesce(1, var.s)`, `"1"`}, {`coalesce("", null)`, `error`},
			{`can(coalesce(true, {}))`, `false`}, {`coalesce(var.s, "a") == ""`, `false`},
		},
		"coalescelist": {{`coalescelist([], [1])`, `[1]`}, {`coalescelist(var.l, [1])`, `[1] | var.l`}, {`can(coalescelist([1], 2))`, `false`}},
		"compact":      {{`compact(["a", "", null, 1])`, `["a", "1"]`}, {`compact([var.s, key.a.guid])`, `[(var.s)?, "${key.a.guid}"]`}},
		"concat": {
			{`concat([1], [], ["a"])`, `[1, "a"]`}, {`concat(tolist([1]), tolist(["a"]))`, `["1", "a"]`}, {`concat(var.l, [1])`, `[(?)*, 1]`},
			{`can(concat(toset([1])))`, `false`}, {`concat([for x in var.l : [1]]...)`, `[(1)*]`},
			{`can(concat([for x in flatten([var.u]) : [1]]...))`, `false | true`},
		},
		"contains": {
			{`contains(["a"], "a")`, `true`}, {`contains([1], "1")`, `false`}, {`contains([var.s, "a"], "a")`, `true`},
			{`contains(var.l, "a") && contains(var.l, "b")`, `false | true`}, {`contains(var.l, "a") && !contains(var.l, "a")`, `false`},
		},
		"convert":  {{`convert([1], set(string))`, `["1"]`}, {`convert({}, object({ a = optional(number, 1) }))`, `{a = 1}`}, {`convert([], string)`, `error`}},
		"distinct": {{`distinct([1, "1", 2])`, `["1", "2"]`}, {`distinct(["a", var.s])`, `["a", (var.s)?]`}, {`can(distinct([true, 1]))`, `false`}},
		"element": {
			{`element([1, 2], 3)`, `2`}, {`element([1, 2], -1)`, `2`}, {`element([], 0)`, `error`},
			{`element(concat(key.counted[*].guid, [""]), 0)`, `"" | "${key.counted[0].guid}"`},
		},
		"endswith": {{`endswith("ab", "b")`, `true`}, {`endswith(key.a.id, "::")`, `true`}, {`endswith(key.a.guid, "a")`, `false | true`}},
		"abspath":  {{`endswith(abspath("a/../note.txt"), "/note.txt")`, `true`}, {`file(abspath("note.txt"))`, `"a note\n"`}, {`abspath(var.s)`, `?`}},
		"file":     {{`file("note.txt")`, `"a note\n"`}, {`file("missing.txt")`, `?`}, {`file(".")`, `?`}, {`file("../note.txt")`, `?`}, {`file(var.s)`, `?`}},
		"flatten":  {{`flatten([1, [2, [null]], toset([3])])`, `[1, 2, null, 3]`}, {`try(flatten([tolist(null)]))`, `[null]`}, {`flatten([var.s])`, `[var.s]`}},
		"floor":    {{`floor(-1.2)`, `-2`}, {`floor(null)`, `error`}},
		"format": {
			{`format("%s:%d%%", "a", 1)`, `"a:1%"`}, {`format("%03d|%q", 7, "a")`, `"007|\"a\""`}, {`format("%s")`, `error`},
			{`format("k-%s", var.s)`, `"k-${var.s}"`}, {`format("%v", key.a.guid)`, `"${key.a.guid}"`}, {`can(format("%v", var.s))`, `true`},
			{`format("%999999999s", "")`, `?`},
		},
		"index": {{`index(["a", "b"], "b")`, `1`}, {`index(["a"], "b")`, `error`}, {`index(["a", "b"], var.s)`, `0 | 1 | error`}},
		"join": {
			{`join(",", ["a", 1], [true])`, `"a,1,true"`}, {`join(":", [var.s, key.a.guid])`, `"${var.s}:${key.a.guid}"`},
			{`join(",", var.l)`, `?`}, {`join(",", [null])`, `error`},
		},
		"jsondecode": {
			{`jsondecode("{\"a\": [1.5, null, true]}")`, `{a = [1.5, null, true]}`}, {`jsondecode("{")`, `error`}, {`jsondecode(var.s)`, `?`},
			{`jsondecode("{\"a\": \"${key.a.guid}\"}").a`, `"${key.a.guid}"`}, {`jsondecode(jsonencode({ a = var.u, b = 1 })).b`, `1`},
			{`can(jsondecode("\"a${path.cwd}\""))`, `false | true`},
		},
		"jsonencode": {{`urlencode(jsonencode("\n\u0301"))`, `"%22%5C%C5%84%22"`}, {`jsonencode({ b = "<", a = [1] })`, `"{\"a\":[1],\"b\":\"\\u003c\"}"`}, {`jsonencode([var.s])`, `?`}},
		"keys":       {{`keys({ b = 1, a = 2 })`, `["a", "b"]`}, {`keys({ a = 1, (var.s) = 2 })`, `[("a")?, (var.s)~]`}, {`keys([])`, `error`}},
		"length": {
			{`length("e\u0301x")`, `2`}, {`length({ a = 1 })`, `1`}, {`length(1)`, `error`}, {`length(key.a.guid)`, `9`}, {`length(key.a.id)`, `?`},
			{`length(key.a.id) > 0`, `true`}, {`length(concat(var.b ? [1] : [], var.c ? [1] : []))`, `0 | 1 | 2`},
			{`length({ a = 1, (var.s) = 2 })`, `1 | 2`}, {`length({ "${var.s}-a" = 1, "${var.s}-b" = 2 })`, `2`},
		},
		"lookup": {
			{`lookup({ a = null }, "a", 1)`, `null`}, {`lookup({}, "a", 1)`, `1`}, {`lookup({}, "a")`, `error`},
			{`lookup(tomap({ a = "b" }), "c", false)`, `"false"`}, {`lookup({ a = 1 }, var.s, 2)`, `1 | 2`},
		},
		"lower": {{`lower("ÄB")`, `"äb"`}, {`lower("A${key.a.guid}")`, `"a${key.a.guid}"`}, {`lower(var.s) == lower(var.s)`, `true`}},
		"max":   {{`max(1, "3", 2)`, `3`}, {`max([1, 2]...)`, `2`}, {`max(var.l...)`, `?`}},
		"merge": {
			{`merge()`, `{}`}, {`merge({ a = 1, b = 1 }, null, { a = 2 })`, `{a = 2, b = 1}`}, {`merge([])`, `error`},
			{`merge({ a = 1 }, var.m).a`, `1 | ?`}, {`merge({ a = 1 }, { (var.s) = 2 }, var.b ? { a = 3 } : {}).a`, `1 | 2 | 3`},
			{`[for k, v in merge({ a = 1 }, var.m) : 0]`, `[(0)?, (0)*]`},
		},
		"min":          {{`min(2, 1)`, `1`}, {`min()`, `error`}},
		"nonsensitive": {{`nonsensitive(sensitive("a"))`, `"a"`}},
		"one":          {{`one([])`, `null`}, {`one([1])`, `1`}, {`one([1, 2])`, `error`}, {`one(key.counted[*].guid)`, `"${key.counted[0].guid}" | null`}},
		"range":        {{`range(1, 6, 2)`, `[1, 3, 5]`}, {`range(2000)`, `error`}, {`range(var.n)`, `?`}},
		"regex": {
			{`regex("(a)|(b)", "b")`, `[null, "b"]`}, {`regex("(?P<x>.)", "a")`, `{x = "a"}`}, {`regex("(", "")`, `error`}, {`regex("a", var.s)`, `?`},
			{`regex(":([^:]+)::$", key.a.id)`, `["${key.a.guid}"]`}, {`regex("^[0-9]", key.a.guid)`, `?`}, {`regex("^....", key.a.guid)`, `?`},
			{`regex("(x){0}-", key.a.guid)`, `[null]`},
		},
		"regexall": {{`regexall("a.", "abac")`, `["ab", "ac"]`}, {`length(regexall(":", key.a.id))`, `6`}, {`regexall("kms:eu", key.a.id)`, `?`}},
		"replace": {
			{`replace("aba", "a", "")`, `"b"`}, {`replace("ab", "/(a)(b)/", "$2$1")`, `"ba"`}, {`replace(key.a.guid, "-", "")`, `?`},
			{`replace(key.a.id, "/^.*:([^:]+)::$/", "$1")`, `"${key.a.guid}"`}, {`replace("a", "/(a)/", "$1${key.a.guid}")`, `?`},
		},
		"reverse":         {{`reverse([1, "a"])`, `["a", 1]`}, {`reverse(concat(var.l, [1]))[0]`, `1`}},
		"sensitive":       {{`sensitive([1])`, `[1]`}},
		"setintersection": {{`setintersection([1, 2], ["2", "3"])`, `["2"]`}, {`setintersection(["a"], var.z)`, `[("a")?]`}},
		"setproduct": {
			{`setproduct([1, 1], ["a"])`, `[[1, "a"], [1, "a"]]`}, {`setproduct(var.b ? [1, 1] : [], ["a"])`, `[[1, "a"], [1, "a"]] | []`},
			{`setproduct(var.l, [1])[0][1]`, `1 | error`},
		},
		"setsubtract": {{`setsubtract(["b", "a"], ["b"])`, `["a"]`}, {`setsubtract(["a"], [var.s])`, `[("a")?]`}},
		"setunion":    {{`setunion([10], [9, 10])`, `[9, 10]`}, {`can(setunion([true, 1], ["a"]))`, `false`}},
		"slice":       {{`slice([1, 2, 3], 1, 2)`, `[2]`}, {`slice([1], 0, 2)`, `error`}, {`slice([1], "a", 1)`, `error`}, {`slice([1], 0, var.n)`, `[(1)?]`}},
		"sort":        {{`sort([10, 9])`, `["10", "9"]`}, {`sort(["a", var.s])`, `[("a")~, (var.s)~]`}, {`can(sort([var.s]))`, `false | true`}},
		"split": {
			{`split(",", "a,,b")`, `["a", "", "b"]`}, {`split("", "ab")`, `["a", "b"]`}, {`split(":", key.a.id)[4]`, `"${key.a.guid}"`},
			{`split("-", key.a.guid)`, `?`}, {`split(":", "${var.s}:a")[1]`, `?`},
		},
		"startswith":  {{`startswith(key.a.id, "crn:")`, `true`}, {`startswith(key.a.guid, "crn:")`, `false`}, {`startswith(var.s, "a")`, `false | true`}},
		"strcontains": {{`strcontains("${var.s}:", ":")`, `true`}, {`strcontains(key.a.guid, ":")`, `false`}, {`strcontains(key.a.id, ":kms:")`, `false | true`}},
		"substr": {
			{`substr("héllo", 1, 2)`, `"él"`}, {`substr(key.a.id, 0, 4)`, `"crn:"`}, {`substr("a:${key.a.guid}", -9, -1)`, `"${key.a.guid}"`},
			{`substr(key.a.guid, 0, 4)`, `?`},
		},
		"sum":        {{`sum([1, "2.5"])`, `3.5`}, {`sum([])`, `error`}, {`sum([1, var.n])`, `?`}},
		"title":      {{`title("a b")`, `"A B"`}, {`title(var.s)`, `?`}},
		"tobool":     {{`tobool("1")`, `true`}, {`tobool("yes")`, `error`}, {`var.s == "1" ? tobool(var.s) : true`, `true`}},
		"tolist":     {{`tolist([1, "a"])`, `["1", "a"]`}, {`tolist([1, var.s])`, `["1", var.s]`}, {`[for i, x in tolist(var.z) : i == x]`, `[(false)*]`}},
		"tomap":      {{`tomap({ a = 1, b = "c" })`, `{a = "1", b = "c"}`}, {`tomap([])`, `error`}},
		"tonumber":   {{`tonumber("01")`, `1`}, {`tonumber(true)`, `error`}, {`tonumber(var.s) == 1 && var.s != "1"`, `false | true`}},
		"toset":      {{`toset(["b", null, "a", "b"])`, `["a", "b", null]`}, {`toset([10, null, 9])`, `[9, 10, null]`}, {`toset(var.l)`, `[(?)*] | null`}},
		"tostring":   {{`tostring(1.50)`, `"1.5"`}, {`tostring(-0)`, `"-0"`}, {`tostring([])`, `error`}, {`(tostring(var.n) == "1") == (var.n == 1)`, `true`}},
		"trim":       {{`trim("?a!", "!?")`, `"a"`}, {`trim(":${key.a.guid}:", ":")`, `"${key.a.guid}"`}, {`trim(key.a.guid, "a")`, `?`}},
		"trimprefix": {{`trimprefix("aab", "a")`, `"ab"`}, {`trimprefix("k-${var.s}", "k-")`, `var.s`}, {`trimprefix(var.s, "a")`, `?`}},
		"trimspace":  {{`trimspace(" a\t")`, `"a"`}, {`trimspace(" ${key.a.guid}\n")`, `"${key.a.guid}"`}},
		"trimsuffix": {{`trimsuffix("abb", "b")`, `"ab"`}, {`trimsuffix("${key.a.guid}::", "::")`, `"${key.a.guid}"`}},
		"try": {
			{`try({}.a, [][0], 1)`, `1`}, {`try({}.a)`, `error`}, {`try(null, 1)`, `null`}, {`try(var.m.a, 1)`, `1 | ?`},
			{`try(key.counted[0].guid, null)`, `"${key.counted[0].guid}" | null`}, {`try(["a", "b"]["${var.n}${""}"], 1)`, `"a" | "b" | 1`},
		},
		"upper":     {{`upper("a")`, `"A"`}, {`upper(key.a.guid)`, `?`}},
		"urlencode": {{`urlencode("a b:${key.a.guid}")`, `"a+b%3A${key.a.guid}"`}},
		"values":    {{`values({ b = 1, a = 2 })`, `[2, 1]`}, {`values(key.each)`, `[(key.each[*])*]`}},
		"zipmap":    {{`zipmap(["a", "a"], [1, 2])`, `{a = 2}`}, {`zipmap(["a"], [])`, `error`}, {`zipmap(var.l, [for x in var.l : 1])`, `{… = (1)*}`}},
	}
}

func TestFunctions(t *testing.T) {
	root := fixtureRoot(t, "")
	for name, rows := range functionRows() {
		t.Run(name, func(t *testing.T) { checkRows(t, root, rows) })
	}
}

func TestEveryFunctionHasATest(t *testing.T) {
	rows := functionRows()
	for _, name := range funcs.NewLibrary().Names() {
		if !slices.ContainsFunc(append(libraryRows(), rows[name]...), func(r row) bool { return strings.Contains(r.expr, name+"(") }) {
			t.Errorf("no row of functionRows or libraryRows calls %s()", name)
		}
	}
}

func TestCalls(t *testing.T) {
	checkRows(t, fixtureRoot(t, ""), []row{
		{`core::lower("A")`, `"a"`},
		{`uuid()`, `?`},
		{`can(provider::text::lower("a"))`, `false | true`},
		{`lower("a", "b")`, `error`},
		{`max(1 ...)`, `error`},
	})
}
