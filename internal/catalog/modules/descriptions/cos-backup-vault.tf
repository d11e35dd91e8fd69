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

module "kms_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.kms_key_crn
}

resource "ibm_iam_authorization_policy" "policy" {
  count                       = var.kms_encryption_enabled && !var.skip_kms_iam_authorization_policy ? 1 : 0
  source_service_name         = "cloud-object-storage"
  source_resource_instance_id = module.cos_crn_parser.service_instance
  roles                       = ["Reader"]

  resource_attributes {
    name  = "serviceName"
    value = module.kms_crn_parser.service_name
  }
  resource_attributes {
    name  = "accountId"
    value = module.kms_crn_parser.account_id
  }
  resource_attributes {
    name  = "serviceInstance"
    value = module.kms_crn_parser.service_instance
  }
  resource_attributes {
    name  = "resourceType"
    value = "key"
  }
  resource_attributes {
    name  = "resource"
    value = module.kms_crn_parser.resource
  }
}

# The switch governs the policy alone: the key is sent either way.
resource "ibm_cos_backup_vault" "backup_vault" {
  depends_on = [ibm_iam_authorization_policy.policy]

  service_instance_id = var.existing_cos_instance_id
  region              = var.region
  kms_key_crn         = var.kms_key_crn
}

output "cos_instance_id" { value = var.existing_cos_instance_id }
output "cos_instance_crn" { value = var.existing_cos_instance_id }
output "cos_instance_guid" { value = module.cos_crn_parser.service_instance }
