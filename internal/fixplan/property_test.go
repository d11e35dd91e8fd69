package fixplan_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

// sharedValue is a key's CRN that is written once, and that every root can read.
type sharedValue struct {
	// reference reads it in a root; written is its line in file.
	reference, file, written string
	// isNeeded is set if some reader is right with the CRN; isFaulty, if root a gives it to a cluster.
	isNeeded, isFaulty bool
}

// generated is a repository with roots a, b and c, of which the generator knows what is right.
type generated struct {
	random *rand.Rand
	files  files
	values []*sharedValue
}

var rootNames = []string{"a", "b", "c"}

func generate(seed uint64) *generated {
	g := &generated{random: rand.New(rand.NewPCG(seed, 0)), files: files{"m/main.tf": key}}
	g.values = []*sharedValue{
		{reference: "module.m.k", file: "m/outputs.tf", written: `output "k" { value = ibm_kms_key.root.id }`},
		{reference: "local.linked", file: "shared/locals.txt", written: `locals { linked = ibm_kms_key.root.crn }`},
		{reference: "var.linked", file: "shared/linked.tfvars", written: `linked = "` + keyCRN + `"`},
		{reference: "var.given", file: "shared/given.tfvars", written: `given = "` + keyCRN + `"`},
	}
	for _, v := range g.values {
		g.files[v.file] = v.written + "\n"
	}
	g.files["pass/main.tf"] = "variable \"in\" {}\noutput \"out\" { value = var.in }\n"
	if g.random.IntN(3) == 0 {
		g.files[".kmscheck.hcl"] = "version = 1\nexclude = [\"c\"]\n"
	}
	for _, root := range rootNames {
		g.files[root+"/main.tf"] = key + callsM + "variable \"linked\" {}\nvariable \"given\" {}\nvariable \"pick\" {}\nlocals { on = false }\n"
		g.files[root+"/locals.tf"], g.files[root+"/l.auto.tfvars"] = "-> ../shared/locals.txt", "-> ../shared/linked.tfvars"
		for i := range 1 + g.random.IntN(3) {
			g.addReader(root, fmt.Sprint("r", i))
		}
	}
	return g
}

// detour passes an expression through something that keeps its value.
func (g *generated) detour(root, name, expr string) string {
	detours := [][2]string{
		{"", "%[2]s"},
		{"locals { %[1]s = %[2]s }", "local.%[1]s"},
		{"locals { %[1]s = { k = %[2]s, other = 1 } }", "local.%[1]s.k"},
		{"locals { %[1]s = [for x in [%[2]s] : x] }", "local.%[1]s[0]"},
		{"locals { %[1]s = merge({ other = 1 }, { k = %[2]s }) }", `lookup(local.%[1]s, "k", null)`},
		{"", "(var.pick ? %[2]s : null)"},
		{"", "try(%[2]s, null)"},
		{"module \"%[1]s\" {\n source = \"../pass\"\n in = %[2]s\n}", "module.%[1]s.out"},
	}
	detour, fill := detours[g.random.IntN(len(detours))], strings.NewReplacer("%[1]s", name, "%[2]s", expr)
	g.files[root+"/main.tf"] += fill.Replace(detour[0]) + "\n"
	return fill.Replace(detour[1])
}

func (g *generated) addReader(root, name string) {
	v := g.values[g.random.IntN(len(g.values))]
	expr := g.detour(root, name+"b", g.detour(root, name+"a", v.reference))
	if g.random.IntN(5) < 3 {
		g.files[root+"/main.tf"] += cluster(name, expr)
		v.isFaulty = v.isFaulty || root == "a"
		return
	}
	readers := [][2]string{
		{"main.tf", `resource "ibm_cos_bucket" "NAME" { kms_key_crn = VALUE }`},
		{"main.tf", "resource \"ibm_cos_bucket\" \"NAME\" {\n count = local.on ? 1 : 0\n kms_key_crn = VALUE\n}"},
		{"main.tf", `resource "ibm_cos_bucket" "NAME" { kms_key_crn = local.on ? VALUE : null }`},
		{"main.tf", cluster("NAME", `split(":", VALUE)[9]`)},
		{"main.tf", `output "NAME" { value = VALUE }`},
		{"main.tf", `ephemeral "x_y" "NAME" { source = VALUE }`},
		{"tests/main.tftest.hcl", "run \"NAME\" {\n assert { condition = startswith(VALUE, \"crn:\") }\n}"},
	}
	reader := readers[g.random.IntN(len(readers))]
	g.files[root+"/"+reader[0]] += strings.NewReplacer("NAME", name, "VALUE", expr).Replace(reader[1]) + "\n"
	v.isNeeded = true
}

var givenFile = []validate.Variable{{File: "../shared/given.tfvars"}}

// complaints lists the faults of form and the unchecked arguments of every root, with its switch turned on.
func complaints(t *testing.T, repository files) []string {
	t.Helper()
	switchedOn := files{}
	for name, text := range repository {
		switchedOn[name] = strings.ReplaceAll(text, "on = false", "on = true")
	}
	delete(switchedOn, ".kmscheck.hcl")
	top := switchedOn.write(t)
	var all []string
	for _, root := range rootNames {
		report := check(t, validate.Options{Dir: filepath.Join(top, root), Variables: givenFile})
		if len(report.Problems) > 0 {
			t.Fatal(report.Problems)
		}
		for _, f := range report.Findings {
			// A cluster's key is judged further only once it has the right form.
			if f.Rule != "missing-authorization" {
				all = append(all, fmt.Sprintln(root, f.Rule, f.Address, f.Argument))
			}
		}
		for _, u := range report.Unchecked {
			all = append(all, fmt.Sprintln(root, "unchecked", u.Address, u.Argument))
		}
	}
	return all
}

func TestFixingNeverMakesARootWorse(t *testing.T) {
	t.Parallel()
	const seeds = 60
	made, withheld := 0, 0
	for seed := range uint64(seeds) {
		g := generate(seed)
		top := g.files.write(t)
		opts := validate.Options{Dir: filepath.Join(top, "a"), Variables: givenFile}
		if seed%2 == 0 {
			opts.Paths = []string{".."}
		}
		applyFixes(t, opts)
		after := g.files.read(t, top)
		for _, v := range g.values {
			switch isEdited := after[v.file] != g.files[v.file]; {
			case isEdited && v.isNeeded:
				t.Errorf("seed %d: %s was right for a reader, and became %s", seed, v.written, after[v.file])
			case !isEdited && v.isFaulty && !v.isNeeded:
				t.Errorf("seed %d: %s is wrong for all its readers, and was not fixed", seed, v.written)
			case isEdited:
				made++
			case v.isFaulty:
				withheld++
			}
		}
		if maps.Equal(after, g.files) {
			continue
		}
		before := complaints(t, g.files)
		for _, complaint := range complaints(t, after) {
			if !slices.Contains(before, complaint) {
				t.Errorf("seed %d: fixing added %s", seed, complaint)
			}
		}
	}
	if t.Logf("%d edits made, %d withheld", made, withheld); min(made, withheld) < seeds/4 {
		t.Error("the generator yields too few of one kind")
	}
}
