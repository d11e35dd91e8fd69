variable "zone" { default = null }
variable "kms_key_crn" { default = null }

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

variable "skip_iam_share_authorization_policy" {
  type    = bool
  default = false
}

module "file_share_policy" {
  source = "kmscheck::policy"
  count  = var.kms_encryption_enabled && !var.skip_iam_share_authorization_policy ? 1 : 0

  source_service = "is"
  source_type    = "share"
  crn            = var.kms_key_crn
}

resource "ibm_is_share" "BLOCK" {
  depends_on = [module.file_share_policy]

  zone           = var.zone
  encryption_key = var.kms_encryption_enabled ? var.kms_key_crn : null
}
