variable "resource_group_id" { default = null }
variable "zone" { default = null }
variable "boot_volume_encryption_key" { default = null }
variable "existing_kms_instance_guid" { default = null }

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

variable "block_storage_volumes" {
  type    = list(object({ encryption_key = optional(string) }))
  default = []
}

locals {
  boot_key = var.kms_encryption_enabled ? var.boot_volume_encryption_key : null

  # With the switch on, the boot volume's key takes the place of each volume's own.
  volume_keys = [for volume in var.block_storage_volumes : var.kms_encryption_enabled ? local.boot_key : volume.encryption_key]
}

# The template does not wait for it.
module "block_storage_policy" {
  source = "kmscheck::policy"
  count  = var.kms_encryption_enabled && !var.skip_iam_authorization_policy ? 1 : 0

  source_service = "server-protect"
  crn            = local.boot_key
  instance_guid  = var.existing_kms_instance_guid
  scope_to_key   = false
}

resource "ibm_is_instance_template" "instance_template" {
  zone           = var.zone
  resource_group = var.resource_group_id

  boot_volume {
    encryption = local.boot_key
  }

  dynamic "volume_attachments" {
    for_each = local.volume_keys
    content {
      volume_prototype {
        encryption_key = volume_attachments.value
      }
    }
  }
}
