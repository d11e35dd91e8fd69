# Applied at step 1. The plan goes to step 2, with step2.tf.txt in place of step1.tf.

variable "step" {
  type = number
}

data "terraform_remote_state" "shared" {
  backend = "local"
  config  = { path = "../remote/terraform.tfstate" }
}

resource "terraform_data" "kept" {
  input = data.terraform_remote_state.shared.outputs.key
}

# Shaped like the wrapper that a state file puts around a dynamically typed value.
resource "terraform_data" "lookalike" {
  input = { value = "inner", type = "string" }
}

resource "terraform_data" "updated" {
  input = "step ${var.step}"
}

resource "terraform_data" "replaced" {
  triggers_replace = var.step
}

resource "terraform_data" "replaced_create_first" {
  triggers_replace = var.step

  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "tainted" {}

resource "terraform_data" "counted" {
  count = 3 - var.step
}

resource "terraform_data" "keyed" {
  for_each = toset(["a.b[0]", "say \"hi\"\\", "$${x}", "é\u0007"])
}

module "child" {
  source   = "./child"
  for_each = toset(["x].y", "$${y}"])
  text     = each.key
}
