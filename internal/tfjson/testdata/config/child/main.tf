variable "text" {
  type = string
}

resource "terraform_data" "inner" {
  count = 1
  input = var.text
}

data "terraform_remote_state" "inner" {
  backend = "local"
  config  = { path = "../remote/terraform.tfstate" }
}
