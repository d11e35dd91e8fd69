variable "instance_id" { default = null }
variable "key_ring_id" { default = null }

resource "ibm_kms_key_rings" "key_ring" {
  instance_id = var.instance_id
  key_ring_id = var.key_ring_id
}

output "key_ring_id" { value = ibm_kms_key_rings.key_ring.key_ring_id }
