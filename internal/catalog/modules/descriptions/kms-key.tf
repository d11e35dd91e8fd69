variable "kms_instance_id" { default = null }
variable "key_name" { default = null }
variable "endpoint_type" { default = "public" }
variable "kms_key_ring_id" { default = "default" }
variable "rotation_interval_month" { default = 1 }
variable "dual_auth_delete_enabled" { default = false }
variable "force_delete" { default = false }
variable "kmip" { default = [] }

variable "standard_key" {
  type    = bool
  default = false
}

# The names in 1.0.
variable "key_protect_instance_id" { default = null }
variable "key_protect_key_ring_id" { default = null }

resource "ibm_kms_key" "key" {
  instance_id   = var.key_protect_instance_id != null ? var.key_protect_instance_id : var.kms_instance_id
  key_ring_id   = var.key_protect_key_ring_id != null ? var.key_protect_key_ring_id : var.kms_key_ring_id
  endpoint_type = var.endpoint_type
  key_name      = var.key_name
  standard_key  = var.standard_key
  force_delete  = var.force_delete
}

resource "kmscheck_key_policies" "key" {
  key_id = ibm_kms_key.key.key_id
  rotation { interval_month = var.rotation_interval_month }
  dual_auth_delete { enabled = var.dual_auth_delete_enabled }
}

resource "kmscheck_other_use" "kmip_adapters" {
  count  = length(var.kmip) > 0 ? 1 : 0
  key_id = ibm_kms_key.key.key_id
}

output "key_id" { value = ibm_kms_key.key.key_id }
output "crn" { value = ibm_kms_key.key.crn }
