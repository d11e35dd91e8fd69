package acceptance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// cluster is a root whose key is an expression.
func cluster(key, meta string) string {
	return fmt.Sprintf(`resource "ibm_container_vpc_cluster" "this" {
  %s
  kms_config {
    instance_id = "3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c"
    crk_id      = %s
  }
}
`, meta, key)
}

// chain is a root whose key is computed from the last of some locals, each made from the one before.
func chain(first, next string, count int, key string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "locals {\n  l0 = %s\n", first)
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&text, "  l%d = %s\n", i, strings.ReplaceAll(next, "@", fmt.Sprint("local.l", i-1)))
	}
	return text.String() + "}\n" + cluster(strings.ReplaceAll(key, "@", fmt.Sprint("local.l", count)), "")
}

func nested(opener, middle, closer string, depth int) string {
	return strings.Repeat(opener, depth) + middle + strings.Repeat(closer, depth)
}

// numbered repeats a text 40 times, with # counting up.
func numbered(format string) string {
	var text strings.Builder
	for i := range 40 {
		text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return text.String()
}

// modules is a tower of modules, each of which calls the next with these blocks.
func modules(depth int, calls string) map[string]string {
	files := map[string]string{"main.tf": `module "m" { source = "../m0" }`}
	for i := range depth {
		files[fmt.Sprintf("../m%d/main.tf", i)] = strings.ReplaceAll(calls, "@", fmt.Sprintf(`"../m%d"`, i+1))
	}
	files[fmt.Sprintf("../m%d/main.tf", depth)] = cluster("null", "")
	return files
}

// hostile is a root that passes a limit, and what the report must say of it.
type hostile struct {
	files   map[string]string
	mention string
}

func hostileRoots() map[string]hostile {
	main := func(text, mention string) hostile { return hostile{map[string]string{"main.tf": text}, mention} }
	key := func(expr, mention string) hostile { return main(cluster(expr, ""), mention) }
	const nesting, operators, size, steps, number = "nesting limit", "operators chained", "value size limit", "steps", "number size limit"
	return map[string]hostile{
		"parentheses":         key(nested("(", "1", ")", 70_000), nesting),
		"unclosed brackets":   key(strings.Repeat("[", 70_000), nesting),
		"mismatched brackets": key(strings.Repeat("{a=(}", 70_000), nesting),
		"blocks":              main(nested("a {\n", "", "}\n", 70_000), nesting),
		"templates":           key(nested(`"${`, "1", `}"`, 70_000), nesting),
		"directives":          key(`"`+nested("%{if true}", "x", "%{endif}", 30_000)+`"`, nesting),
		"negations":           key(strings.Repeat("!", 1_400_000)+"true", operators),
		"more negations":      key(strings.Repeat("!", 8_000_000)+"true", "words and punctuation"),
		"conditionals":        key(strings.Repeat("true ? 1 : ", 100_000)+"1", operators),
		"operators in a for":  key("{for x in [] : x => "+strings.Repeat("!\n", 200_000)+"true}", operators),
		"splats":              key("local.a"+strings.Repeat("[*]", 100_000), operators),
		"long heredoc":        key("<<E\n"+strings.Repeat("ab\n", 300_000)+"E", "template size limit"),
		"escapes":             key(`"`+strings.Repeat("$${", 300_000)+`"`, "template size limit"),
		"file size":           main(strings.Repeat("# padding\n", 2_000_000), "file size limit"),
		"JSON file":           {map[string]string{"main.tf.json": nested("[", "", "]", 500_000)}, nesting},
		"JSON template":       {map[string]string{"main.tf.json": `{"locals": {"a": "${` + nested("(", "1", ")", 70_000) + `}"}}`}, nesting},
		"JSON text":           key(`jsondecode("`+nested("[", "", "]", 900)+`${join("", [for i in range(1000) : "[["])}")`, nesting),
		"variable file":       {map[string]string{"main.tf": cluster("null", ""), "terraform.tfvars": "a = " + nested("[", "", "]", 70_000)}, nesting},
		"doubling strings":    main(chain(`"ab"`, `"${@}${@}"`, 40, "@"), size),
		"doubling lists":      main(chain(`[1]`, `concat(@, @)`, 40, "@[0]"), size),
		"doubling tuples":     main(chain(`["a"]`, `[@, @]`, 40, "jsonencode(@)"), "limit"),
		"flattened tuples":    main(chain(`[]`, `[@, @]`, 40, "flatten(@)[0]"), steps),
		"compared tuples":     main(chain(`[1]`, `[@, @]`, 40, `@ == @ ? "a" : "b"`), steps),
		"squared numbers":     main(chain(`10`, `@ * @`, 40, "@"), number),
		"long chain":          main(chain(`"a"`, `@`, 40_000, "@"), "nested values"),
		"nested for":          key(`flatten([for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c if c < 0]]])[0]`, steps),
		"set product":         key(`tolist(setproduct(range(1000), range(1000), range(1000)))[0][0]`, size),
		"replacements":        main(chain(`"aaaaaaaaaa"`, `replace(@, "a", @)`, 10, "@"), "limit"),
		"format width":        key(`format("%999999999d", 1)`, size),
		"huge number":         key(`"${1e999999999 + 1}x"`, "number"),
		"large number":        key(`"${1e99999999}x"`, number),
		"number in text":      key(`"x${tonumber("1e99999999")}"`, number),
		"number in JSON":      key(`"x${jsondecode("1e99999999")}"`, number),
		"number in a type":    main("variable \"v\" {\n  type = object({ a = optional(string, 1e99999999) })\n  default = {}\n}\n"+cluster("var.v.a", ""), number),
		"digits":              key(strings.Repeat("9", 1_000_000), number),
		"count":               main(cluster("null", "count = 1e9"), "instances"),
		"for_each":            main(cluster("null", `for_each = toset(flatten([for a in range(200) : [for b in range(200) : "${a}-${b}"]]))`), "instances"),
		"dynamic blocks": main(`resource "ibm_container_vpc_cluster" "this" {
  count = 1000
  dynamic "kms_config" {
    for_each = range(1000)
    content { instance_id = "name" }
  }
}`, steps),
		"alternatives": main(numbered("variable \"v#\" {}\n")+cluster(`"`+numbered(`${var.v# ? "a" : "b"}`)+`"`, ""), "alternatives"),
		"entangled conditions": main(numbered("variable \"a#\" {}\nvariable \"b#\" {}\n")+
			cluster(`anytrue([`+numbered("var.a#, ")+`]) && (`+numbered("(var.a# && var.b#) || ")+`false) ? "a" : "b"`, ""), steps),
		"module depth":     {modules(100, "module \"a\" { source = @ }\n"), "modules inside each other"},
		"doubling modules": {modules(40, "module \"a\" { source = @ }\nmodule \"b\" { source = @ }\n"), "module calls"},
		"counted modules":  {modules(6, "module \"a\" {\n  source = @\n  count = 1000\n}\n"), steps},
	}
}

// workspace puts the root beside a sound one, which must still be checked.
func (h hostile) workspace(t testing.TB) *workspace {
	files := map[string]string{"sound/main.tf": cluster(`"not a key"`, "")}
	for name, text := range h.files {
		files["hostile/"+name] = text
	}
	return newWorkspace(t, files)
}

func TestLimits(t *testing.T) {
	t.Parallel()
	for name, h := range hostileRoots() {
		t.Run(name, func(t *testing.T) {
			o := h.workspace(t).check("--offline")
			if !slices.Contains(o.found(), "sound/main.tf:5 wrong-key-id error") {
				t.Errorf("the sound root was not checked: %v", o.found())
			}
			var said []string
			for _, p := range o.Problems {
				said = append(said, p.File+": "+p.Message)
			}
			for _, u := range o.Unchecked {
				said = append(said, u.File+": "+u.Reason)
			}
			if !slices.ContainsFunc(said, func(s string) bool { return strings.Contains(s, ".tf") && strings.Contains(s, h.mention) }) {
				t.Errorf("nothing names a file and %q: %q", h.mention, said)
			}
		})
	}
}

// costly is a number that takes too many steps to compute.
const costly = `length([for a in range(1000) : a if length([for b in range(1000) : b if length([for c in range(1000) : c if c < 0]) > 0]) > 0])`

func TestCostlyValueLeavesTheRestOfItsRoot(t *testing.T) {
	t.Parallel()
	const guid, id = `"3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c"`, `"9a8b7c6d-5e4f-4a3b-8c2d-1e0f9a8b7c6d"`
	bucket := func(name, body string) string {
		return "resource \"ibm_cos_bucket\" \"" + name + "\" {\n  " + body + "\n}\n"
	}
	for name, text := range map[string]string{
		"argument":           bucket("b", `kms_key_crn = "x${@}"`),
		"choice":             bucket("b", `kms_key_crn = @ > 0 ? "not a CRN" : ibm_kms_key.k.crn`) + `resource "ibm_kms_key" "k" {}`,
		"try":                bucket("b", `kms_key_crn = try([ibm_kms_key.k.crn][@], "not a CRN")`) + `resource "ibm_kms_key" "k" {}`,
		"count":              bucket("b", "count = @\n  kms_key_crn = null"),
		"for_each":           bucket("b", "for_each = toset([for i in range(@) : tostring(i)])\n  kms_key_crn = each.key"),
		"every instance":     bucket("b", "count = 5000\n  kms_key_crn = \"x${@}\""),
		"many arguments":     numbered(bucket("b#", `kms_key_crn = "x${@}"`)),
		"shared local":       "locals { n = @ }\n" + numbered(bucket("b#", `kms_key_crn = "x${local.n}"`)),
		"element of a local": "locals { all = { good = 1, bad = @ } }\n" + numbered(bucket("b#", `kms_key_crn = "x${local.all.bad}"`)),
		"dynamic block": `resource "ibm_container_vpc_cluster" "c" {
  dynamic "kms_config" {
    for_each = range(@)
    content {
      instance_id = ` + guid + `
      crk_id      = ` + id + `
    }
  }
}`,
		"input of an unread module": "module \"m\" {\n  source = \"example/unknown/ibm\"\n  size = @\n}\n",
	} {
		t.Run(name, func(t *testing.T) {
			// The last file is evaluated last, with what is left of the steps.
			o := newWorkspace(t, map[string]string{"a.tf": strings.ReplaceAll(text, "@", costly), "z.tf": cluster(`"not a key"`, "")}).check("--offline")
			serious := slices.DeleteFunc(o.found(), func(f string) bool { return strings.HasSuffix(f, " notice") })
			if !slices.Equal(serious, []string{"z.tf:5 wrong-key-id error"}) || len(o.Problems) > 0 {
				t.Errorf("findings are %v, and problems %v; want only the wrong key in z.tf", serious, o.Problems)
			}
			named := false
			for _, u := range o.Unchecked {
				named = named || (strings.HasPrefix(u.Reason, "a.tf:") && strings.Contains(u.Reason, "evaluation steps"))
			}
			if !named {
				t.Errorf("nothing unchecked names the place and the limit: %v", o.Unchecked)
			}
		})
	}
}

func BenchmarkLimits(b *testing.B) {
	roots := hostileRoots()
	for _, name := range slices.Sorted(maps.Keys(roots)) {
		b.Run(name, func(b *testing.B) {
			w := roots[name].workspace(b)
			b.ReportAllocs()
			for b.Loop() {
				w.run("--offline")
			}
		})
	}
}
