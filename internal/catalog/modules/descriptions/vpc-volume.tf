variable "location" { default = null }
variable "resource_group_id" { default = null }
variable "encryption" { default = null }

resource "ibm_is_volume" "volume" {
  zone           = var.location
  resource_group = var.resource_group_id
  encryption_key = var.encryption
}
