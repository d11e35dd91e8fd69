variable "existing_cos_instance_id" { default = null }
variable "region" { default = "us-south" }
variable "kms_key_crn" { default = null }

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

variable "skip_kms_iam_authorization_policy" {
  type    = bool
  default = false
}

module "cos_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.existing_cos_instance_id
}

module "policy" {
  source = "kmscheck::policy"
  count  = var.kms_encryption_enabled && !var.skip_kms_iam_authorization_policy ? 1 : 0

  source_service  = "cloud-object-storage"
  source_instance = module.cos_crn_parser.service_instance
  crn             = var.kms_key_crn
}

resource "ibm_cos_backup_vault" "backup_vault" {
  depends_on = [module.policy]

  service_instance_id = var.existing_cos_instance_id
  region              = var.region
  kms_key_crn         = var.kms_key_crn
}

output "cos_instance_id" { value = var.existing_cos_instance_id }
output "cos_instance_crn" { value = var.existing_cos_instance_id }
output "cos_instance_guid" { value = module.cos_crn_parser.service_instance }
