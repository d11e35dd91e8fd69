variable "service_name" { default = null }
variable "location" { default = null }
variable "plan" { default = null }
variable "key_name" { default = null }
variable "key_material" { default = null }
variable "force_delete" { default = null }
variable "rotation" { default = {} }
variable "dual_auth_delete" { default = {} }

variable "is_kp_instance_exist" {
  type    = bool
  default = null
}

variable "standard_key_type" {
  type    = bool
  default = null
}

resource "ibm_resource_instance" "kms_instance" {
  count    = var.is_kp_instance_exist == true ? 0 : 1
  name     = var.service_name
  service  = "kms"
  plan     = var.plan
  location = var.location
}

data "ibm_resource_instance" "kms_instance" {
  count    = var.is_kp_instance_exist == true ? 1 : 0
  name     = var.service_name
  service  = "kms"
  location = var.location
}

locals {
  instance = var.is_kp_instance_exist == true ? data.ibm_resource_instance.kms_instance[0] : ibm_resource_instance.kms_instance[0]
}

resource "ibm_kms_key" "key" {
  instance_id  = local.instance.guid
  key_name     = var.key_name
  standard_key = var.standard_key_type == true
  payload      = var.key_material
  force_delete = var.force_delete
}

resource "kmscheck_key_policies" "key" {
  key_id = ibm_kms_key.key.key_id

  dynamic "rotation" {
    for_each = length(var.rotation) == 0 ? [] : [var.rotation]
    content { interval_month = rotation.value.interval_month }
  }
  dynamic "dual_auth_delete" {
    for_each = length(var.dual_auth_delete) == 0 ? [] : [var.dual_auth_delete]
    content { enabled = dual_auth_delete.value.enabled }
  }
}

output "kms_instance_guid" { value = local.instance.guid }
output "kms_instance_crn" { value = local.instance.id }
output "kms_key_id" { value = ibm_kms_key.key.key_id }
output "kms_key_crn" { value = ibm_kms_key.key.id }
