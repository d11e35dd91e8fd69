# The module has no key, but its group is the scope of many policies.

variable "resource_group_name" { default = null }
variable "existing_resource_group_name" { default = null }
variable "existing_resource_group_id" { default = null }

locals {
  create  = var.resource_group_name != null && var.existing_resource_group_name == null
  look_up = !local.create && var.existing_resource_group_id == null
}

resource "ibm_resource_group" "resource_group" {
  count = local.create ? 1 : 0
  name  = var.resource_group_name
}

data "ibm_resource_group" "existing_resource_group" {
  count = local.look_up ? 1 : 0
  name  = var.existing_resource_group_name
}

output "resource_group_id" {
  value = (
    local.create ? ibm_resource_group.resource_group[0].id :
    local.look_up ? data.ibm_resource_group.existing_resource_group[0].id :
    var.existing_resource_group_id
  )
}
