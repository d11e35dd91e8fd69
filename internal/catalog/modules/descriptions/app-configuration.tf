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

module "kms_policy" {
  source = "kmscheck::policy"
  count  = var.kms_encryption_enabled && !var.skip_app_config_kms_auth_policy ? 1 : 0

  source_service  = "apprapp"
  source_instance = ibm_resource_instance.app_config.guid
  crn             = var.existing_kms_instance_crn
  key_id          = var.root_key_id
}

resource "ibm_app_config_integration_kms" "app_config_integration_kms" {
  count      = var.kms_encryption_enabled ? 1 : 0
  depends_on = [module.kms_policy]

  guid             = ibm_resource_instance.app_config.guid
  kms_instance_crn = var.existing_kms_instance_crn
  root_key_id      = var.root_key_id
  kms_endpoint     = var.kms_endpoint_url
}

output "app_config_id" { value = ibm_resource_instance.app_config.id }
output "app_config_crn" { value = ibm_resource_instance.app_config.crn }
output "app_config_guid" { value = ibm_resource_instance.app_config.guid }
