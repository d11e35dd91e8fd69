variable "es_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "us-south" }
variable "plan" { default = "standard" }
variable "kms_key_crn" { default = null }

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

variable "skip_kms_iam_authorization_policy" {
  type    = bool
  default = false
}

# Older versions.
variable "existing_kms_instance_guid" { default = null }

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

locals {
  authorize = var.kms_encryption_enabled && !var.skip_kms_iam_authorization_policy && !var.skip_iam_authorization_policy
}

module "kms_key_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.kms_key_crn
}

resource "ibm_iam_authorization_policy" "kms_policy" {
  count                    = local.authorize && var.existing_kms_instance_guid == null ? 1 : 0
  source_service_name      = "messagehub"
  source_resource_group_id = var.resource_group_id
  roles                    = ["Reader"]

  resource_attributes {
    name  = "serviceName"
    value = module.kms_key_crn_parser.service_name
  }
  resource_attributes {
    name  = "accountId"
    value = module.kms_key_crn_parser.account_id
  }
  resource_attributes {
    name  = "serviceInstance"
    value = module.kms_key_crn_parser.service_instance
  }
  resource_attributes {
    name  = "resourceType"
    value = "key"
  }
  resource_attributes {
    name  = "resource"
    value = module.kms_key_crn_parser.resource
  }
}

# Versions that take the instance's GUID are described with the widest scope that any of them grants.
resource "ibm_iam_authorization_policy" "kms_instance_policy" {
  kmscheck_approximate = true

  count                       = local.authorize && var.existing_kms_instance_guid != null ? 1 : 0
  source_service_name         = "messagehub"
  source_resource_group_id    = var.resource_group_id
  target_service_name         = module.kms_key_crn_parser.service_name
  target_resource_instance_id = var.existing_kms_instance_guid
  roles                       = ["Reader"]
}

# Early versions send the key on any plan and have no switch. Later ones refuse a key that they would not send.
resource "ibm_resource_instance" "es_instance" {
  depends_on = [ibm_iam_authorization_policy.kms_policy, ibm_iam_authorization_policy.kms_instance_policy]

  name              = var.es_name
  resource_group_id = var.resource_group_id
  service           = "messagehub"
  plan              = var.plan
  location          = var.region
  parameters        = { kms_key_crn = var.kms_key_crn }
}

output "id" { value = ibm_resource_instance.es_instance.id }
output "crn" { value = ibm_resource_instance.es_instance.crn }
output "guid" { value = ibm_resource_instance.es_instance.guid }
