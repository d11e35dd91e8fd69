//go:build integration

package hclscan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
)

// tofuOutputs applies a root, which needs no provider, and returns its outputs.
func tofuOutputs(t *testing.T, settings Settings) map[string]any {
	t.Helper()
	tofu, err := exec.LookPath("tofu")
	if err != nil {
		t.Fatalf("this test needs OpenTofu: %v", err)
	}
	start := []string{tofu}
	if exec.CommandContext(t.Context(), "unshare", "-n", "true").Run() == nil {
		start = []string{"unshare", "-n", tofu}
	}
	apply := []string{"apply", "-auto-approve", "-input=false"}
	for _, a := range settings.Assignments {
		if a.File != "" {
			apply = append(apply, "-var-file="+a.File)
		} else {
			apply = append(apply, "-var="+a.Name+"="+a.Value)
		}
	}
	for _, args := range [][]string{{"get"}, apply} {
		line := slices.Concat(start, args, []string{"-no-color"})
		command := exec.CommandContext(t.Context(), line[0], line[1:]...)
		command.Dir = settings.Dir
		command.Env = append([]string{"CHECKPOINT_DISABLE=1", "HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}, settings.Env...)
		var complaint bytes.Buffer
		command.Stderr = &complaint
		if err := command.Run(); err != nil {
			t.Fatalf("tofu %s: %v\n%.4000s", args[0], err, &complaint)
		}
	}
	text, err := os.ReadFile(filepath.Join(settings.Dir, "terraform.tfstate"))
	if err != nil {
		t.Fatal(err)
	}
	var state struct {
		Outputs map[string]struct{ Value any }
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&state); err != nil {
		t.Fatal(err)
	}
	outputs := map[string]any{}
	for name, output := range state.Outputs {
		outputs[name] = output.Value
	}
	return outputs
}

// tally compares values with OpenTofu's.
type tally struct {
	compared, errors, unknown int
	complaints                []string
}

func (c *tally) compare(t *testing.T, root *Root, text, context string, want any) {
	c.compared++
	complete := inEvaluation(t, root, func(e *Evaluation, _ *keyHost) {
		v := e.eval(mustParse(t, text), &e.top.scope)
		got, known := plain(e, v)
		if !known {
			c.unknown++
		}
		if (known && !reflect.DeepEqual(got, want)) || (judge{e: e}).admits(v, want) == logic.Never {
			wanted, _ := json.Marshal(want)
			c.complaints = append(c.complaints, fmt.Sprintf("%s%s is %s, not %s", text, context, wanted, render(e, v)))
		}
	})
	if !complete {
		t.Errorf("%s passes a limit", text)
	}
}

func (c *tally) report(t *testing.T) {
	t.Helper()
	t.Logf("%d values compared, %d of them errors; %d not wholly known", c.compared, c.errors, c.unknown)
	if c.unknown*50 > c.compared {
		t.Errorf("%d of %d values are not wholly known, which is more than 2%%", c.unknown, c.compared)
	}
	reportShortest(t, c.complaints)
}

// compareBatch evaluates expressions in one run of OpenTofu, and returns those that did not fail.
func (c *tally) compareBatch(t *testing.T, w world, texts []string) (succeeded []string) {
	var config, values strings.Builder
	for line := range strings.Lines(fixture) {
		if strings.HasPrefix(line, "variable") && strings.Contains(line, "type") {
			config.WriteString(line)
		}
	}
	for name, value := range w.variables {
		fmt.Fprintf(&values, "%s = %s\n", name, value)
	}
	config.WriteString("output \"all\" {\n  sensitive = true\n  value = [\n")
	for _, text := range texts {
		config.WriteString(caught(text) + ",\n")
	}
	config.WriteString("]\n}\n")
	settings := Settings{Dir: t.TempDir()}
	writeTree(t, settings.Dir, map[string]string{"main.tf": config.String(), "terraform.tfvars": values.String(), "note.txt": "a note\n"})
	root := loadRoot(t, settings)
	results, _ := tofuOutputs(t, settings)["all"].([]any)
	if len(results) != len(texts) {
		t.Fatalf("OpenTofu gives %d results for %d expressions", len(results), len(texts))
	}
	for i, text := range texts {
		c.compare(t, root, caught(text), w.describe(text), results[i])
		if results[i] == "error" {
			c.errors++
			continue
		}
		// Outside try, evaluation is lazy and takes other paths.
		c.compare(t, root, "["+text+"]", w.describe(text), results[i])
		succeeded = append(succeeded, text)
	}
	return succeeded
}

// functionsOfOpenTofu leaves out what version 1.11 lacks.
func functionsOfOpenTofu() []string {
	return slices.DeleteFunc(funcs.NewLibrary().Names(), func(name string) bool { return name == "convert" })
}

func TestExpressionsAgreeWithOpenTofu(t *testing.T) {
	random, batches := seeded(t, 5)
	g := newGenerator(random, `"e\u0301"`, `"\u0301"`, `"<&\"\\>"`)
	var c tally
	uncovered := functionsOfOpenTofu()
	for range batches {
		texts := make([]string, 1000)
		for i := range texts {
			texts[i] = g.any(1 + random.IntN(3))
		}
		for _, r := range libraryRows() {
			texts = append(texts, r.expr)
		}
		succeeded := " " + strings.NewReplacer("(", "( ", "[", " ", "{", " ", "!", " ", "-", " ").Replace(
			strings.Join(c.compareBatch(t, newWorld(random, ordinaryTexts()...), texts), " "))
		uncovered = slices.DeleteFunc(uncovered, func(name string) bool { return strings.Contains(succeeded, " "+name+"(") })
	}
	if len(uncovered) > 0 {
		t.Errorf("no generated expression with a value calls %v", uncovered)
	}
	c.report(t)
}

// needsStaticTypes reports whether a call's result depends on the type of a
// null, or on giving one type to the insides of collections. Neither is followed.
func needsStaticTypes(function string, args []string) bool {
	collections, hasNull := 0, false
	for _, arg := range args {
		if strings.ContainsAny(arg, "[{") {
			collections++
		}
		hasNull = hasNull || strings.Contains(arg, "null")
	}
	switch function {
	case "coalesce":
		return collections > 1 || (collections > 0 && hasNull)
	case "coalescelist", "index", "merge", "setintersection", "setsubtract", "setunion":
		return hasNull
	}
	return false
}

// Every function and operator gets operands of any type, and in any number.
func TestOddOperandsAgreeWithOpenTofu(t *testing.T) {
	random, batches := seeded(t, 3)
	operand := func() string {
		return oneOf(random, `null`, `true`, `false`, `0`, `1`, `2`, `(-1)`, `0.1`, `""`, `"a"`, `"1"`, `"true"`, `"%v"`, `"[1]"`, `"("`,
			`[]`, `["a"]`, `["b", "a"]`, `[1, 0]`, `["1", 2]`, `[true, 1]`, `[null]`, `["a", null]`, `[["a"]]`, `["a", ["a"]]`,
			`{}`, `{ a = 1 }`, `{ a = "a", b = true }`, `toset(["b", "a"])`, `tolist(["a"])`, `tolist([1])`, `tomap({ a = "a" })`, `{}.a`)
	}
	library := funcs.NewLibrary()
	var c tally
	for range batches {
		var texts []string
		for _, name := range functionsOfOpenTofu() {
			// A file that cannot be read is unknown by design.
			readsFile := name == "templatefile" || (strings.HasPrefix(name, "file") && name != "fileexists" && name != "fileset")
			for i := 0; i < 25 && !readsFile; i++ {
				least, most := library.Arity(name)
				args := make([]string, least+random.IntN(min(most-least, 2)+1))
				if i == 0 {
					args = make([]string, oneOf(random, max(least-1, 0), min(most+1, 4)))
				}
				for i := range args {
					args[i] = operand()
				}
				// OpenTofu cannot store an infinite result, and its older cty takes no fraction for signum.
				if !needsStaticTypes(name, args) && !slices.Contains([]string{"log", "pow", "signum"}, name) {
					texts = append(texts, name+"("+strings.Join(args, ", ")+")")
				}
			}
		}
		for range 25 {
			for _, form := range []string{
				"@ + @", "@ - @", "@ * @", "@ % @", "@ < @", "@ >= @", "@ == @", "@ && @", "@ || @", "!@", "-@", "@ ? 1 : 2", "(@)[@]", "(@).a",
				"(@)[*]", `"a${@}"`, "{ (@) = 1 }", "[for k, v in @ : [k, v]]", "[for v in [1] : v if @]", "{ for v in @ : v => 1 }", "max(@ ...)",
			} {
				for strings.Contains(form, "@") {
					form = strings.Replace(form, "@", operand(), 1)
				}
				texts = append(texts, form)
			}
		}
		c.compareBatch(t, world{variables: variableValues(random, "a")}, texts)
	}
	c.report(t)
}

// typedValue writes a random type, and a function that writes values which convert to it.
func typedValue(random *rand.Rand, depth int) (typ string, value func() string) {
	several := func(element func() string) string {
		elements := make([]string, random.IntN(3))
		for i := range elements {
			elements[i] = element()
		}
		return strings.Join(elements, ", ")
	}
	kind := random.IntN(3)
	if depth > 0 {
		kind = random.IntN(10)
	}
	if kind < 3 {
		values := [][]string{{`"a"`, `"b"`, `""`, `1`, `true`}, {`1`, `10`, `2.5`, `"02"`}, {`true`, `false`, `"true"`, `"0"`}}[kind]
		return []string{"string", "number", "bool"}[kind], func() string { return oneOf(random, append(values, "null")...) }
	}
	a, first := typedValue(random, depth-1)
	b, second := typedValue(random, depth-1)
	switch kind {
	case 3:
		return "list(" + a + ")", func() string { return "[" + several(first) + "]" }
	case 4:
		// The order of a set of collections is not followed.
		a, first = typedValue(random, 0)
		return "set(" + a + ")", func() string { return "[" + several(first) + "]" }
	case 5:
		return "map(" + a + ")", func() string {
			return "{" + several(func() string { return oneOf(random, "x", "y", "z") + " = " + first() }) + "}"
		}
	case 6:
		return "tuple([" + a + ", " + b + "])", func() string { return "[" + first() + ", " + second() + "]" }
	}
	return fmt.Sprintf("object({ r = %s, o = optional(%s), d = optional(%s, %s) })", a, a, b, second()), func() string {
		return "{ r = " + first() + oneOf(random, "", ", o = "+first()) + oneOf(random, "", ", d = null", ", d = "+second(), ", extra = 1") + " }"
	}
}

// moduleTree writes a root whose variables come from every source, and pass
// through repeated modules and resources to outputs.
func moduleTree(t *testing.T, random *rand.Rand, units int) Settings {
	settings := Settings{Dir: t.TempDir()}
	files := map[string]string{}
	add := func(file, format string, args ...any) { files[file] += fmt.Sprintf(format, args...) + "\n" }
	repeat := func() (meta, index string) {
		switch random.IntN(4) {
		case 0:
			return "count = " + oneOf(random, "0", "2", `"1"`, "true ? 1 : 0"), "count.index"
		case 1:
			return "for_each = " + oneOf(random, `toset(["b", "a", "b"])`, "toset([])", `{ x = 1, y = "z" }`), "[each.key, each.value]"
		}
		return "", "null"
	}
	for i := range units {
		name := fmt.Sprint("v", i)
		typ, value := typedValue(random, 2)
		given := func() string {
			if text := value(); text != "null" {
				return text
			}
			return map[string]string{"string": `"c"`, "number": "3", "bool": "true"}[typ]
		}
		raw := func() string { return strings.Trim(given(), `"`) }
		declaration := func() string {
			return fmt.Sprintf("{\n type = %s\n default = %s\n nullable = %t\n}", typ, given(), random.IntN(2) == 0)
		}
		add("main.tf", "variable %q %s", name, declaration())
		for _, file := range []string{"terraform.tfvars", "a.auto.tfvars", "b.auto.tfvars", "named.tfvars"} {
			if add(file, ""); random.IntN(4) == 0 {
				add(file, "%s = %s", name, oneOf(random, value(), value(), "null"))
			}
		}
		if random.IntN(3) == 0 {
			settings.Env = append(settings.Env, "TF_VAR_"+name+"="+raw())
		}
		if random.IntN(4) == 0 {
			settings.Assignments = append(settings.Assignments, Assignment{Name: name, Value: raw()})
		}
		if i == units/2 {
			settings.Assignments = append(settings.Assignments, Assignment{File: "named.tfvars"})
		}
		meta, index := repeat()
		add("main.tf", "locals { %s = var.%[1]s }\nmodule %[1]q {\n source = \"./%[1]s\"\n %s\n at = %s\n %s\n}", name, meta, index,
			oneOf(random, "", "in = null", "in = "+value(), "in = local."+name, "in = var."+name))
		add("main.tf", "output %q { value = [var.%[1]s, module.%[1]s] }", name)
		child := name + "/main.tf"
		add(child, "variable \"at\" {}\nvariable \"in\" %s", declaration())
		meta, index = repeat()
		add(child, "resource \"terraform_data\" \"r\" {\n %s\n input = [var.in, var.at, %s]\n}", meta, index)
		read := "terraform_data.r[*].input"
		if strings.HasPrefix(meta, "for_each") {
			read = "{ for k, r in terraform_data.r : k => r.input }"
		}
		meta, index = repeat()
		add(child, "module \"leaf\" {\n source = \"../leaf\"\n %s\n in = [var.in, %s]\n}", meta, index)
		add(child, "output \"out\" { value = [var.in, %s, module.leaf, path.module] }", read)
	}
	add("leaf/main.tf", "variable \"in\" { type = any }\noutput \"out\" { value = var.in }")
	writeTree(t, settings.Dir, files)
	return settings
}

func TestModuleTreesAgreeWithOpenTofu(t *testing.T) {
	random, trees := seeded(t, 3)
	const units = 30
	var c tally
	for range trees {
		settings := moduleTree(t, random, units)
		root, outputs := loadRoot(t, settings), tofuOutputs(t, settings)
		if len(outputs) != units {
			t.Fatalf("OpenTofu gives %d outputs, not %d", len(outputs), units)
		}
		for name, want := range outputs {
			c.compare(t, root, fmt.Sprintf("[var.%s, module.%[1]s]", name), "", want)
		}
	}
	c.report(t)
}
