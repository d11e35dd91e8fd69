variable "cos_instance_name" { default = null }
variable "resource_group_id" { default = null }
variable "existing_cos_instance_id" { default = null }
variable "bucket_name" { default = null }
variable "region" { default = "us-south" }
variable "cross_region_location" { default = null }
variable "single_site_location" { default = null }
variable "kms_key_crn" { default = null }

variable "create_cos_instance" {
  type    = bool
  default = true
}

variable "create_cos_bucket" {
  type    = bool
  default = true
}

variable "kms_encryption_enabled" {
  type    = bool
  default = true
}

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

# Older versions.
variable "existing_kms_instance_guid" { default = null }
variable "existing_key_protect_instance_guid" { default = null }
variable "key_protect_key_crn" { default = null }

variable "encryption_enabled" {
  type    = bool
  default = true
}

resource "ibm_resource_instance" "cos_instance" {
  count             = var.create_cos_instance ? 1 : 0
  name              = var.cos_instance_name
  resource_group_id = var.resource_group_id
  service           = "cloud-object-storage"
  location          = "global"
}

module "cos_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.existing_cos_instance_id
}

module "kms_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = local.key
}

locals {
  cos_crn  = var.create_cos_instance ? ibm_resource_instance.cos_instance[0].id : var.existing_cos_instance_id
  cos_guid = var.create_cos_instance ? ibm_resource_instance.cos_instance[0].guid : module.cos_crn_parser.service_instance

  key      = var.key_protect_key_crn != null ? var.key_protect_key_crn : var.kms_key_crn
  kms_guid = var.existing_key_protect_instance_guid != null ? var.existing_key_protect_instance_guid : var.existing_kms_instance_guid
  encrypt  = var.kms_encryption_enabled && var.encryption_enabled

  # Before version 6 the policy comes with the instance, and later with the bucket.
  owns_policy = var.key_protect_key_crn != null ? var.create_cos_instance : var.create_cos_bucket
  authorize   = local.encrypt && local.owns_policy && !var.skip_iam_authorization_policy && local.key != null
}

resource "ibm_iam_authorization_policy" "policy" {
  count                       = local.authorize && local.kms_guid == null ? 1 : 0
  source_service_name         = "cloud-object-storage"
  source_resource_instance_id = local.cos_guid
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

# Versions that take the instance's GUID are described with the widest scope that any of them grants.
resource "ibm_iam_authorization_policy" "kms_instance_policy" {
  kmscheck_approximate = true

  count                       = local.authorize && local.kms_guid != null ? 1 : 0
  source_service_name         = "cloud-object-storage"
  source_resource_instance_id = local.cos_guid
  target_service_name         = module.kms_crn_parser.service_name
  target_resource_instance_id = local.kms_guid
  roles                       = ["Reader"]
}

resource "ibm_cos_bucket" "cos_bucket" {
  count      = var.create_cos_bucket ? 1 : 0
  depends_on = [ibm_iam_authorization_policy.policy, ibm_iam_authorization_policy.kms_instance_policy]

  bucket_name           = var.bucket_name
  resource_instance_id  = local.cos_crn
  region_location       = var.region
  cross_region_location = var.cross_region_location
  single_site_location  = var.single_site_location
  key_protect           = local.encrypt ? local.key : null
}

output "cos_instance_id" { value = local.cos_crn }
output "cos_instance_crn" { value = local.cos_crn }
output "cos_instance_guid" { value = local.cos_guid }
output "kms_key_crn" { value = var.kms_key_crn }
output "key_protect_key_crn" { value = var.key_protect_key_crn }
