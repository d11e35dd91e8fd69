package acceptance

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	invarianceRuns = flag.Int("invariance.runs", 60, "generated configurations to rewrite")
	invarianceSeed = flag.Uint64("invariance.seed", 1, "seed of the first")
)

// wiringPlan is a configuration apart from how it is written. In its
// expressions, @name is something that may be renamed.
type wiringPlan struct {
	blocks []string
	// values fill the holes, each written as §, of the blocks in order.
	values []string
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func generatePlan(r *rand.Rand) wiringPlan {
	p := wiringPlan{blocks: []string{
		`variable "@open" {}`, `variable "@off" { default = false }`,
		`resource "ibm_resource_instance" "@near" {` + "\nservice = \"kms\"\nlocation = \"eu-de\"\n}",
		`resource "ibm_resource_instance" "@far" {` + "\nservice = \"" + pick(r, "kms", "hs-crypto", "logs") + "\"\nlocation = \"us-south\"\n}",
		`resource "ibm_kms_key" "@first" { instance_id = ibm_resource_instance.@near.guid }`,
		`resource "ibm_kms_key" "@second" {` + "\ninstance_id = ibm_resource_instance." + pick(r, "@near", "@far") + ".guid\nstandard_key = " + pick(r, "true", "false") + "\n}",
		`resource "ibm_iam_authorization_policy" "@policy" {` + "\nsource_service_name = \"" + pick(r, "cloud-object-storage", "containers-kubernetes") +
			"\"\ntarget_service_name = \"kms\"\nroles = [\"Reader\"]\n}",
	}}
	value := func(right string) string {
		one := func() string {
			key, instance := "ibm_kms_key."+pick(r, "@first", "@second"), "ibm_resource_instance."+pick(r, "@near", "@far")
			if r.IntN(3) > 0 {
				return strings.NewReplacer("KEY", key, "INSTANCE", instance).Replace(right)
			}
			return pick(r, key+".id", key+".key_id", instance+".guid", instance+".crn", `split(":", `+key+`.crn)[`+pick(r, "7", "9")+`]`, `"a name"`, "var.@open")
		}
		return pick(r, one(), one(), "(var.@open ? "+one()+" : "+one()+")", "(var.@off ? "+one()+" : "+one()+")")
	}
	for i := range 1 + r.IntN(3) {
		meta := pick(r, "", "count = var.@off ? 1 : 0", "count = var.@open ? 1 : 0", "depends_on = [ibm_iam_authorization_policy.@policy]")
		if r.IntN(2) == 0 {
			p.blocks = append(p.blocks, fmt.Sprintf("resource \"ibm_cos_bucket\" \"c%d\" {\n%s\nregion_location = \"eu-de\"\nkms_key_crn = §\n}", i, meta))
			p.values = append(p.values, value("KEY.crn"))
		} else {
			p.blocks = append(p.blocks, fmt.Sprintf("resource \"ibm_container_vpc_cluster\" \"c%d\" {\n%s\nzones { name = \"eu-de-1\" }\nkms_config {\ninstance_id = §\ncrk_id = §\n}\n}", i, meta))
			p.values = append(p.values, value("INSTANCE.guid"), value("KEY.key_id"))
		}
	}
	return p
}

// write spells the plan. With a source of randomness it renames things, moves
// values through locals and modules, and shuffles the blocks over several files.
func (p wiringPlan) write(r *rand.Rand) map[string]string {
	blocks, values := slices.Clone(p.blocks), slices.Clone(p.values)
	for i := range values {
		for hop := 0; r != nil && r.IntN(3) > 0; hop++ {
			name := fmt.Sprintf("v%d_%d", i, hop)
			switch r.IntN(4) {
			case 0:
				blocks, values[i] = append(blocks, "locals {\n"+name+" = "+values[i]+"\n}"), "local."+name
			case 1:
				blocks, values[i] = append(blocks, "locals {\n"+name+" = [{ inner = "+values[i]+" }]\n}"), "local."+name+"[0].inner"
			case 2:
				blocks, values[i] = append(blocks, "module \""+name+"\" {\nsource = \"./echo\"\nplain = "+values[i]+"\n}"), "module."+name+".plain"
			default:
				blocks, values[i] = append(blocks, "module \""+name+"\" {\nsource = \"./echo\"\nboxed = { inner = "+values[i]+" }\n}"), "module."+name+".boxed"
			}
		}
	}
	for i := range blocks {
		for strings.Contains(blocks[i], "§") {
			blocks[i], values = strings.Replace(blocks[i], "§", values[0], 1), values[1:]
		}
	}
	files := map[string]string{"echo/main.tf": `variable "plain" { default = null }
variable "boxed" {
  type    = object({ inner = optional(string) })
  default = {}
}
output "plain" { value = var.plain }
output "boxed" { value = var.boxed.inner }
`}
	prefix := "a_"
	if r != nil {
		prefix = pick(r, "key_id_", "crn_", "guid_")
		r.Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
	}
	for _, block := range blocks {
		name := "main.tf"
		if r != nil {
			name = pick(r, "a.tf", "m.tf", "z.tofu")
		}
		files[name] += strings.ReplaceAll(block, "@", prefix) + "\n"
	}
	return files
}

func TestRewritingKeepsTheFindings(t *testing.T) {
	t.Parallel()
	seen := map[string]int{}
	for seed := *invarianceSeed; seed < *invarianceSeed+uint64(*invarianceRuns); seed++ {
		r := rand.New(rand.NewPCG(seed, 0))
		plan := generatePlan(r)
		findings := func(files map[string]string) []string {
			o := newWorkspace(t, files).check("--offline")
			all := []string{fmt.Sprint(o.exit, o.Summary.Arguments, o.Summary.Resolved, len(o.Problems))}
			for _, f := range o.Findings {
				// Only the consumers keep their names.
				if seen[f.Rule]++; strings.HasPrefix(f.Address, "var.") {
					all = append(all, fmt.Sprint(f.Rule, " ", f.Severity))
				} else if strings.Contains(f.Address, ".c") && !strings.HasPrefix(f.Address, "ibm_kms_key") {
					all = append(all, fmt.Sprint(f.Rule, " ", f.Severity, " ", f.Address, " ", f.Argument))
				}
			}
			slices.Sort(all)
			return all
		}
		rewritten := plan.write(r)
		if plain, other := findings(plan.write(nil)), findings(rewritten); !slices.Equal(plain, other) {
			t.Fatalf("seed %d: as written %q, rewritten %q\n%v", seed, plain, other, rewritten)
		}
	}
	if len(seen) < 8 {
		t.Errorf("the generator reaches too few rules: %v", seen)
	}
}
