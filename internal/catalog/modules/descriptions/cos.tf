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

# Versions 3 and 4 make a key and a policy of their own, which are left out here, unless this is false.
variable "create_key_protect_key" {
  type    = bool
  default = true
}

# The names in older versions.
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

locals {
  cos_crn  = var.create_cos_instance ? ibm_resource_instance.cos_instance[0].id : var.existing_cos_instance_id
  cos_guid = var.create_cos_instance ? ibm_resource_instance.cos_instance[0].guid : module.cos_crn_parser.service_instance

  may_make_key = local.since.makes_key && !local.since.makes_no_key
  encrypt      = var.kms_encryption_enabled && var.encryption_enabled && !(local.may_make_key && var.create_key_protect_key)
  key          = var.key_protect_key_crn != null ? var.key_protect_key_crn : var.kms_key_crn

  owns_policy = local.since.policy_with_bucket ? var.create_cos_bucket : local.since.makes_no_key ? var.create_cos_instance : !local.since.policy_only_for_own_kms
}

module "policy" {
  source = "kmscheck::policy"
  count  = local.encrypt && local.owns_policy && !var.skip_iam_authorization_policy ? 1 : 0

  source_service  = "cloud-object-storage"
  source_instance = local.since.makes_no_key && !local.since.policy_names_guid ? local.cos_crn : local.cos_guid
  crn             = local.key
  service         = local.since.hyper_protect_policy ? null : "kms"
  instance_guid   = var.existing_key_protect_instance_guid != null ? var.existing_key_protect_instance_guid : var.existing_kms_instance_guid
  scope_to_key    = local.since.key_scoped_policy
}

resource "ibm_cos_bucket" "cos_bucket" {
  count      = var.create_cos_bucket ? 1 : 0
  depends_on = [module.policy]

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
