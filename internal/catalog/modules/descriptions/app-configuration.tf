variable "app_config_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "us-south" }
variable "app_config_plan" { default = "lite" }
variable "existing_kms_instance_crn" { default = null }
variable "root_key_id" { default = null }
variable "kms_endpoint_url" { default = null }

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

variable "skip_app_config_kms_auth_policy" {
  type    = bool
  default = false
}

resource "ibm_resource_instance" "app_config" {
  name              = var.app_config_name
  resource_group_id = var.resource_group_id
  service           = "apprapp"
  plan              = var.app_config_plan
  location          = var.region
}

module "kms_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.existing_kms_instance_crn
}

resource "ibm_iam_authorization_policy" "kms_policy" {
  count                       = var.kms_encryption_enabled && !var.skip_app_config_kms_auth_policy ? 1 : 0
  source_service_name         = "apprapp"
  source_resource_instance_id = ibm_resource_instance.app_config.guid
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
    value = var.root_key_id
  }
}

resource "ibm_app_config_integration_kms" "app_config_integration_kms" {
  count      = var.kms_encryption_enabled ? 1 : 0
  depends_on = [ibm_iam_authorization_policy.kms_policy]

  guid             = ibm_resource_instance.app_config.guid
  kms_instance_crn = var.existing_kms_instance_crn
  root_key_id      = var.root_key_id
  kms_endpoint     = var.kms_endpoint_url
}

output "app_config_id" { value = ibm_resource_instance.app_config.id }
output "app_config_crn" { value = ibm_resource_instance.app_config.crn }
output "app_config_guid" { value = ibm_resource_instance.app_config.guid }
