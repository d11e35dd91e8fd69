variable "mode" { default = "standard" }
variable "zone" { default = null }
variable "kms_key_crn" { default = null }
variable "kms_encryption_enabled" { default = false }
variable "skip_iam_share_authorization_policy" { default = false }
variable "cross_regional_replica" { default = false }

module "standard" {
  source  = "terraform-ibm-modules/vpc-file-storage/ibm//modules/standard"
  version = "VERSION"
  count   = var.mode == "standard" ? 1 : 0

  zone                                = var.zone
  kms_key_crn                         = var.kms_key_crn
  kms_encryption_enabled              = var.kms_encryption_enabled
  skip_iam_share_authorization_policy = var.skip_iam_share_authorization_policy
}

module "snapshot_restore" {
  source  = "terraform-ibm-modules/vpc-file-storage/ibm//modules/snapshot_restore"
  version = "VERSION"
  count   = var.mode == "snapshot_restore" ? 1 : 0

  kms_key_crn                         = var.kms_key_crn
  kms_encryption_enabled              = var.kms_encryption_enabled
  skip_iam_share_authorization_policy = var.skip_iam_share_authorization_policy
}

module "replica" {
  source  = "terraform-ibm-modules/vpc-file-storage/ibm//modules/replica"
  version = "VERSION"
  count   = var.mode == "replica" ? 1 : 0

  zone                   = var.zone
  kms_key_crn            = var.kms_key_crn
  cross_regional_replica = var.cross_regional_replica
}
