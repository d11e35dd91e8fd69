package hclscan

import "testing"

func TestVariablesConvertToTheirTypes(t *testing.T) {
	const options = `object({ a = string, b = optional(number), c = optional(object({ d = optional(bool, true) }), {}) })`
	for _, test := range []struct{ typ, given, want string }{
		{`string`, `1`, `"1"`},
		{`"string"`, `true`, `"true"`},
		{`number`, `"02"`, `2`},
		{`bool`, `"a"`, `error`},
		{`any`, `[1, "a"]`, `[1, "a"]`},
		{`list(string)`, `[1, null]`, `["1", null]`},
		{`list(string)`, `{}`, `error`},
		{`set(number)`, `["10", 9, 10]`, `[9, 10]`},
		{`map(bool)`, `{ a = "true" }`, `{a = true}`},
		{`tuple([string, number])`, `[1, "2"]`, `["1", 2]`},
		{`tuple([string])`, `[]`, `error`},
		{options, `{ a = 1, other = 2 }`, `{a = "1", b = null, c = {d = true}}`},
		{options, `{ a = "", c = { d = null } }`, `{a = "", b = null, c = {d = true}}`},
		{options, `{ c = { d = false } }`, `{a = error, b = null, c = {d = false}}`},
		{options, `null`, `null`},
		{`list(object({ a = optional(string, "d") }))`, `[{}, { a = var.s }]`, `[{a = "d"}, {a = "d" | var.s}]`},
		{`object({ a = optional(string, "d") })`, `var.b ? { a = key.a.guid } : {}`, `{a = "${key.a.guid}"} | {a = "d"}`},
		{`list(string)`, `var.s`, `error | null`},
	} {
		root := fixtureRoot(t, "variable \"typed\" {\n type = "+test.typ+"\n default = "+test.given+"\n}")
		t.Run(test.typ, func(t *testing.T) { checkRows(t, root, []row{{`var.typed`, test.want}}) })
	}
}

func TestUnknownsCorrelateAcrossTypedVariables(t *testing.T) {
	dir := t.TempDir()
	writeTree(t, dir, map[string]string{
		"main.tf": fixture + `
variable "numbers" { type = list(number) }
module "m" {
  source = "./m"
  on     = var.u
  texts  = var.numbers
}`,
		"m/main.tf": `
variable "on" { type = bool }
variable "texts" { type = list(string) }
output "picked" { value = var.on ? "a" : "b" }
output "texts" { value = var.texts }`,
	})
	checkRows(t, loadRoot(t, Settings{Dir: dir}), []row{
		{`var.u ? module.m.picked : "c"`, `"a" | "c"`},
		{`(module.m.texts[0] == "1") == (var.numbers[0] == 1)`, `true`},
		{`[for x in module.m.texts : [x == 1, x == "1"]]`, `[([false, false | true])*]`},
		{`(length(module.m.texts) == 0) == (length(var.numbers) == 0)`, `true`},
	})
}
