variable "watsonx_data_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "eu-de" }
variable "existing_watsonx_data_instance_crn" { default = null }
variable "watsonx_data_kms_key_crn" { default = null }

variable "enable_kms_encryption" {
  type    = bool
  default = false
}

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

module "existing_crn" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.existing_watsonx_data_instance_crn
}

locals {
  create  = var.existing_watsonx_data_instance_crn == null
  encrypt = local.create && var.enable_kms_encryption
  crn     = local.create ? ibm_resource_instance.data_instance[0].crn : var.existing_watsonx_data_instance_crn
}

resource "ibm_resource_instance" "data_instance" {
  count             = local.create ? 1 : 0
  name              = var.watsonx_data_name
  resource_group_id = var.resource_group_id
  service           = "lakehouse"
  location          = var.region
}

# The module sends the key's CRN and its ID as parameters of the instance, and makes the policy afterwards.
resource "kmscheck_encryption" "data_instance" {
  count   = local.encrypt ? 1 : 0
  key_crn = var.watsonx_data_kms_key_crn
}

module "kms_policy" {
  source = "kmscheck::policy"
  count  = local.encrypt && !var.skip_iam_authorization_policy ? 1 : 0

  source_service  = "lakehouse"
  source_instance = ibm_resource_instance.data_instance[0].guid
  crn             = var.watsonx_data_kms_key_crn
}

output "id" { value = local.crn }
output "crn" { value = local.crn }
output "guid" { value = local.create ? ibm_resource_instance.data_instance[0].guid : module.existing_crn.service_instance }
