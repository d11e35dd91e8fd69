variable "cos_instance_crn" { default = null }
variable "cos_kms_key_crn" { default = null }
variable "skip_iam_authorization_policy" { default = false }

variable "enable_cos_kms_encryption" {
  type    = bool
  default = false
}

module "cos_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.cos_instance_crn
}

module "storage_delegation" {
  source  = "terraform-ibm-modules/watsonx-ai/ibm//modules/storage_delegation"
  version = "VERSION"
  count   = var.enable_cos_kms_encryption ? 1 : 0

  cos_instance_guid             = module.cos_crn_parser.service_instance
  cos_kms_key_crn               = var.cos_kms_key_crn
  skip_iam_authorization_policy = var.skip_iam_authorization_policy
}
