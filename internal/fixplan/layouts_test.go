package fixplan_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

// viaLocal is a root whose fault is mended in local.k, with more text and files.
func viaLocal(more string, others ...string) files {
	return with(files{"main.tf": key + "locals { k = ibm_kms_key.root.id }\n" + cluster("c", "local.k") + more + "\n"}, others...)
}

// viaOutput is a root a whose fault is mended in an output of module m.
func viaOutput(others ...string) files {
	return with(files{"m/main.tf": key + `output "k" { value = ibm_kms_key.root.id }`, "a/main.tf": callsM + cluster("c", "module.m.k")}, others...)
}

// viaInput is a root whose fault is mended in module m, which selects from its input.
func viaInput(more string, others ...string) files {
	return with(files{
		"m/main.tf": "variable \"key\" {}\n" + cluster("c", "var.key.id"),
		"a/main.tf": key + "module \"m\" {\n source = \"../m\"\n key = ibm_kms_key.root\n}\n" + more,
	}, others...)
}

// validated is a root that gives a key's ID to a module that needs its CRN and validates it.
func validated(pattern, more string) files {
	return files{
		"main.tf": key + "module \"m\" {\n source = \"./m\"\n k = ibm_kms_key.root.key_id\n}",
		"m/main.tf": "variable \"k\" {\n validation {\n condition = can(regex(\"" + pattern + "\", var.k))\n error_message = \"Not ${var.k}.\"\n }\n}\n" +
			"resource \"ibm_cos_bucket\" \"b\" { kms_key_crn = var.k }\n" + more,
	}
}

func with(f files, pairs ...string) files {
	for i := 0; i < len(pairs); i += 2 {
		f[pairs[i]] = pairs[i+1]
	}
	return f
}

const (
	callsM    = "module \"m\" { source = \"../m\" }\n"
	declaresK = "variable \"k\" {}\n"
	setsK     = "k = \"" + keyCRN + "\"\n"
)

func TestEditsThatAreMade(t *testing.T) {
	t.Parallel()
	for name, layout := range map[string]files{
		"a local":                       viaLocal(""),
		"a local that nothing uses":     viaLocal("locals { copy = local.k }"),
		"a mention in a description":    viaLocal(`resource "x_y" "n" { description = "for ${local.k}" }`),
		"a count that tests for null":   viaLocal(`resource "x_y" "n" { count = local.k != null ? 1 : 0 }`),
		"a switched-off twin":           viaLocal(strings.Replace(cluster("twin", "local.k"), "{", "{\n count = 0", 1)),
		"depends_on":                    viaOutput("b/main.tf", callsM+`resource "x_y" "n" { depends_on = [module.m] }`),
		"a switched-off parser":         validated("^crn:", "module \"p\" {\n source = \"terraform-ibm-modules/common-utilities/ibm//modules/crn-parser\"\n count = 0\n crn = var.k\n}"),
		"a test of something else":      viaLocal("", "tests/a.tftest.hcl", "run \"r\" {\n assert { condition = local.other }\n}"),
		"Terragrunt elsewhere":          viaOutput("a/terragrunt.hcl", "", "b/terragrunt.hcl", `terraform { source = "../other" }`),
		"a caller in a download":        viaOutput(".terragrunt-cache/main.tf", callsM+`output "o" { value = module.m.k }`),
		"a broken root elsewhere":       viaOutput("b/main.tf", "resource {{"),
		"a root that ignores the value": viaOutput("b/main.tf", callsM),
		"a root with the same fault":    viaOutput("b/main.tf", callsM+cluster("c", "module.m.k")),
		"a selection from an input":     viaInput(""),
		"a switched-off call alike":     viaInput("module \"n\" {\n source = \"../m\"\n count = 0\n key = ibm_kms_key.root\n}"),
		"a validation that passes":      validated("^crn:", ""),
		"a cut that failed":             validated("^crn:", `resource "x_y" "n" { region = split(":", var.k)[5] }`),
		"a module's own resource":       {"m/main.tf": key + cluster("c", "ibm_kms_key.root.id"), "a/main.tf": callsM, "b/main.tf": callsM + "resource {{"},
		"another entry that is read":    {"main.tf": key + "locals { o = { a = ibm_kms_key.root.id, b = 1 } }\noutput \"o\" { value = local.o.b }\n" + cluster("c", "local.o.a")},
		"another element that is read":  {"main.tf": key + "locals { o = [ibm_kms_key.root.id, 1] }\noutput \"o\" { value = local.o[1] }\n" + cluster("c", "local.o[0]")},
		"either of two keys":            {"main.tf": key + strings.Replace(key, "root", "other", 1) + "locals { k = true ? ibm_kms_key.root : ibm_kms_key.other }\n" + cluster("c", "local.k.id")},
		"a look-up":                     {"main.tf": key + cluster("c", `lookup(ibm_kms_key.root, "id", null)`)},
		"an interpolation":              {"main.tf": key + cluster("c", `"${ibm_kms_key.root.id}"`)},
		"a splat":                       {"main.tf": strings.Replace(key, "{", "{\n count = 1", 1) + cluster("c", `one(ibm_kms_key.root[*].id)`)},
		"a loop":                        {"main.tf": key + "locals { ids = { for n, k in { a = ibm_kms_key.root } : n => k.id } }\n" + cluster("c", `try(local.ids["a"], null)`)},
		"a default":                     {"main.tf": "variable \"k\" { default = \"" + keyCRN + "\" }\n" + cluster("c", "var.k")},
		"for_each": {"main.tf": key + "locals { all = { a = { name = \"a\", key = ibm_kms_key.root.id } } }\n" +
			strings.Replace(cluster("c", "each.value.key"), "{", "{\n for_each = local.all\n name = each.value.name", 1)},
		"a dynamic block": {"main.tf": key + "resource \"ibm_container_vpc_cluster\" \"c\" {\n dynamic \"kms_config\" {\n for_each = [{ k = ibm_kms_key.root.id }]\n" +
			" content {\n instance_id = \"" + guid + "\"\n crk_id = kms_config.value.k\n }\n }\n}"},
		"a described module": {"main.tf": key + "locals { k = ibm_kms_key.root.key_id }\nmodule \"cos\" {\n source = \"terraform-ibm-modules/cos/ibm\"\n" +
			" kms_encryption_enabled = true\n kms_key_crn = local.k\n}"},
		"a root's own variable file": {"a/main.tf": declaresK + cluster("c", "var.k"), "a/terraform.tfvars": setsK, "b/main.tf": declaresK + `output "o" { value = var.k }`},
		"a JSON variable file":       {"main.tf": declaresK + cluster("c", "var.k.a[0]"), "terraform.tfvars.json": `{"k": {"a": ["` + keyCRN + `"]}}`},
		"a linked file, wrong for both": {
			"common.tfvars": setsK, "a/c.auto.tfvars": "-> ../common.tfvars", "b/d.auto.tfvars": "-> ../common.tfvars",
			"a/main.tf": declaresK + cluster("c", "var.k"), "b/main.tf": declaresK + cluster("c", "var.k"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			top := layout.write(t)
			for _, f := range applyFixes(t, validate.Options{Dir: top}).Findings {
				if strings.HasPrefix(f.Rule, "wrong-") {
					t.Errorf("%s remains: %s", f.Rule, f.Fix.Description)
				}
			}
			if maps.Equal(layout, layout.read(t, top)) {
				t.Error("nothing was edited")
			}
		})
	}
}

func TestEditsThatAreWithheld(t *testing.T) {
	t.Parallel()
	const read, selects, unparsed = "reads it too", "may also select from", "cannot be parsed"
	for name, c := range map[string]struct {
		layout files
		reason string
	}{
		"an ephemeral resource": {viaLocal(`ephemeral "x_y" "n" { a = local.k }`), read},
		"an action":             {viaLocal("action \"x_y\" \"n\" {\n config { a = local.k }\n}"), read},
		"a check":               {viaLocal("check \"c\" {\n assert { condition = local.k == \"x\" }\n}"), read},
		"state encryption":      {viaLocal("terraform {\n encryption { a = local.k }\n}"), read},
		"a precondition":        {viaLocal("resource \"x_y\" \"n\" {\n lifecycle {\n precondition { condition = length(local.k) > 40 }\n }\n}"), read},
		"a provisioner":         {viaLocal("resource \"x_y\" \"n\" {\n provisioner \"local-exec\" { command = \"echo ${local.k}\" }\n}"), read},
		"an unknown block":      {viaLocal(`future "n" { a = local.k }`), read},
		"an unknown JSON block": {viaLocal("", "b.tf.json", `{"future": {"n": {"a": "${local.k}"}}}`), read},
		"a version argument":    {viaLocal(`resource "x_y" "n" { version = local.k }`), read},
		"a whole description":   {viaLocal(`resource "x_y" "n" { description = local.k }`), read},
		"a branch never taken":  {viaLocal(`output "o" { value = false ? local.k : "" }`), read},
		"an empty loop":         {viaLocal(`output "o" { value = [for x in [] : local.k] }`), read},
		"a set's keys":          {viaLocal(`output "o" { value = [for k, v in toset([local.k]) : k] }`), read},
		"a cut in a local":      {viaLocal(`locals { region = split(":", local.k)[5] }`), read},
		"an overridden output":  {viaLocal(`output "o" { value = 1 }`, "override.tf", `output "o" { value = local.k }`), read},
		"a file for Terraform":  {viaLocal("", "o.tofu", "", "o.tf", `output "o" { value = local.k }`), read},
		"a test":                {viaLocal("", "tests/a.tftest.hcl", "run \"r\" {\n assert { condition = local.k == \"x\" }\n}"), read},
		"a JSON test":           {viaLocal("", "a.tofutest.json", `{"run": {"r": {"assert": [{"condition": "${local.k == 1}"}]}}}`), read},
		"a broken test":         {viaLocal("", "a.tftest.hcl", "run {{"), unparsed},
		"a module's test":       {viaOutput("m/a.tftest.hcl", "run \"r\" {\n assert { condition = output.k == \"x\" }\n}"), read},
		"a whole module":        {viaOutput("b/main.tf", callsM+`output "o" { value = module.m }`), read},
		"a linked module":       {viaOutput("b/l", "-> ../m", "b/main.tf", "module \"l\" { source = \"./l\" }\noutput \"o\" { value = module.l.k }"), read},
		"a linked file":         {viaOutput("b/main.tf", "-> ../m/main.tf"), read},
		"an excluded root":      {viaOutput(".kmscheck.hcl", "version = 1\nexclude = [\"b\"]", "b/main.tf", callsM+`output "o" { value = module.m.k }`), read},
		"a hidden root":         {viaOutput(".ci/b/main.tf", "module \"m\" { source = \"../../m\" }\noutput \"o\" { value = module.m.k }"), read},
		"a Terragrunt caller":   {viaInput("", "b/terragrunt.hcl", `terraform { source = "${get_repo_root()}//m" }`), "terragrunt.hcl may call"},
		"a Terragrunt unit":     {viaOutput("m/terragrunt.hcl", ""), "terragrunt.hcl may call"},
		"a file read as text":   {files{"a/main.tf": declaresK + cluster("c", "var.k"), "a/terraform.tfvars": setsK, "b/main.tf": `output "o" { value = file("../a/terraform.tfvars") }`}, read},
		"a broken caller":       {viaOutput("b/main.tf", callsM+"resource {{"), unparsed},
		"an unread output":      {viaOutput("m/main.tf", key+"locals { k = ibm_kms_key.root.id }\noutput \"k\" { value = local.k }\noutput \"crn\" { value = local.k }"), read},
		"a switched-off caller": {viaInput("module \"n\" {\n source = \"../m\"\n count = 0\n key = { id = \"" + keyID + "\" }\n}"), selects},
		"another root's input":  {viaInput("", "b/main.tf", declaresK+"module \"n\" {\n source = \"../m\"\n key = var.k\n}"), selects},
		"a branch with an ID":   {files{"main.tf": key + "locals { k = true ? ibm_kms_key.root : { id = \"" + keyID + "\" } }\n" + cluster("c", "local.k.id")}, selects},
		"a failing validation":  {validated("^[0-9a-f-]+$", ""), "validation"},
		"a cut that worked":     {validated("^crn:", `resource "x_y" "n" { id = split(":", var.k)[0] }`), read},
		"an echo that is right": {files{"main.tf": key + "resource \"ibm_cos_bucket\" \"b\" { kms_key_crn = ibm_kms_key.root.key_id }\n" + cluster("c", "ibm_cos_bucket.b.kms_key_crn")}, "worse off"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			top, advice := c.layout.write(t), ""
			for _, f := range applyFixes(t, validate.Options{Dir: top}).Findings {
				if strings.HasPrefix(f.Rule, "wrong-") {
					advice += f.Fix.Description
				}
			}
			if !strings.Contains(advice, c.reason) {
				t.Errorf("the advice is %q, want one that says %q", advice, c.reason)
			}
			if after := c.layout.read(t, top); !maps.Equal(c.layout, after) {
				t.Errorf("the files were edited: %v", after)
			}
		})
	}
}
