variable "location" { default = null }
variable "resource_group_id" { default = null }

variable "boot_volume" {
  type    = list(object({ encryption = optional(string) }))
  default = []
}

# One server stands for all that the module makes.
resource "ibm_is_instance" "instances" {
  count          = 1
  zone           = var.location
  resource_group = var.resource_group_id

  dynamic "boot_volume" {
    for_each = var.boot_volume == null ? [] : var.boot_volume
    content {
      encryption = boot_volume.value.encryption == "" ? null : boot_volume.value.encryption
    }
  }
}
