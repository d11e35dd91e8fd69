variable "instance_id" { default = null }
variable "key_ring_id" { default = null }
variable "endpoint_type" { default = "public" }

resource "ibm_kms_key_rings" "key_ring" {
  instance_id   = var.instance_id
  key_ring_id   = var.key_ring_id
  endpoint_type = var.endpoint_type
}

output "key_ring_id" { value = ibm_kms_key_rings.key_ring.key_ring_id }
