variable "kms_instance_id" { default = null }
variable "key_name" { default = null }
variable "endpoint_type" { default = "public" }
variable "kms_key_ring_id" { default = "default" }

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
}

output "key_id" { value = ibm_kms_key.key.key_id }
output "crn" { value = ibm_kms_key.key.crn }
