variable "name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "us-south" }
variable "plan" { default = "standard" }
variable "kms_key_crn" { default = null }
variable "backup_encryption_key_crn" { default = null }
variable "use_ibm_owned_encryption_key" { default = false }
variable "use_default_backup_encryption_key" { default = false }
variable "use_same_kms_key_for_backups" { default = true }
variable "skip_iam_authorization_policy" { default = false }
variable "existing_kms_instance_guid" { default = null }
variable "key_protect_key_crn" { default = null }

module "BLOCK" {
  source  = "terraform-ibm-modules/MODULE/ibm"
  version = "VERSION"

  name                              = var.name
  resource_group_id                 = var.resource_group_id
  region                            = var.region
  plan                              = var.plan
  kms_key_crn                       = var.kms_key_crn
  backup_encryption_key_crn         = var.backup_encryption_key_crn
  use_ibm_owned_encryption_key      = var.use_ibm_owned_encryption_key
  use_default_backup_encryption_key = var.use_default_backup_encryption_key
  use_same_kms_key_for_backups      = var.use_same_kms_key_for_backups
  skip_iam_authorization_policy     = var.skip_iam_authorization_policy
  existing_kms_instance_guid        = var.existing_kms_instance_guid
  key_protect_key_crn               = var.key_protect_key_crn
}

output "id" { value = module.BLOCK.id }
output "crn" { value = module.BLOCK.crn }
output "guid" { value = module.BLOCK.guid }
