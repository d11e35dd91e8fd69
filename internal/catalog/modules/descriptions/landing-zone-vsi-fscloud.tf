variable "resource_group_id" { default = null }
variable "boot_volume_encryption_key" { default = null }
variable "block_storage_volumes" { default = [] }
variable "use_boot_volume_key_as_default" { default = false }
variable "skip_iam_authorization_policy" { default = false }
variable "existing_kms_instance_guid" { default = null }

# Both are required. These defaults keep one server to check when a call leaves them out.
variable "subnets" { default = [{ name = "subnet", zone = null }] }
variable "vsi_per_subnet" { default = 1 }

module "fscloud_vsi" {
  source  = "terraform-ibm-modules/landing-zone-vsi/ibm"
  version = "VERSION"

  kms_encryption_enabled         = true
  resource_group_id              = var.resource_group_id
  boot_volume_encryption_key     = var.boot_volume_encryption_key
  block_storage_volumes          = var.block_storage_volumes
  use_boot_volume_key_as_default = var.use_boot_volume_key_as_default
  skip_iam_authorization_policy  = var.skip_iam_authorization_policy
  existing_kms_instance_guid     = var.existing_kms_instance_guid
  subnets                        = var.subnets
  vsi_per_subnet                 = var.vsi_per_subnet
}
