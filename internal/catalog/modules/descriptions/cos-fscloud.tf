variable "cos_instance_name" { default = null }
variable "resource_group_id" { default = null }
variable "existing_cos_instance_id" { default = null }

variable "bucket_configs" {
  type = list(object({
    bucket_name                   = optional(string)
    region_location               = optional(string)
    cross_region_location         = optional(string)
    single_site_location          = optional(string)
    kms_key_crn                   = optional(string)
    kms_guid                      = optional(string)
    kms_encryption_enabled        = optional(bool, true)
    skip_iam_authorization_policy = optional(bool, false)
  }))
  default = []
}

variable "create_cos_instance" {
  type    = bool
  default = true
}

# Before version 7 the module makes a fixed pair of buckets.
variable "primary_region" { default = "us-south" }
variable "primary_hpcs_key_crn" { default = null }
variable "primary_existing_hpcs_instance_guid" { default = null }
variable "secondary_region" { default = "us-east" }
variable "secondary_hpcs_key_crn" { default = null }
variable "secondary_existing_hpcs_instance_guid" { default = null }
variable "skip_iam_authorization_policy" { default = false }

module "cos_instance" {
  source  = "terraform-ibm-modules/cos/ibm"
  version = "VERSION"
  count   = var.create_cos_instance ? 1 : 0

  cos_instance_name = var.cos_instance_name
  resource_group_id = var.resource_group_id
  create_cos_bucket = false
}

module "cos_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.existing_cos_instance_id
}

locals {
  cos_crn  = var.existing_cos_instance_id == null ? module.cos_instance[0].cos_instance_id : var.existing_cos_instance_id
  cos_guid = var.existing_cos_instance_id == null ? module.cos_instance[0].cos_instance_guid : module.cos_crn_parser.service_instance
}

module "buckets" {
  source  = "terraform-ibm-modules/cos/ibm//modules/buckets"
  version = "VERSION"

  bucket_configs = [for bucket in var.bucket_configs : merge(bucket, { resource_instance_id = local.cos_crn })]
}

locals {
  pair = {
    for name, bucket in {
      primary   = { region = var.primary_region, key = var.primary_hpcs_key_crn, guid = var.primary_existing_hpcs_instance_guid }
      secondary = { region = var.secondary_region, key = var.secondary_hpcs_key_crn, guid = var.secondary_existing_hpcs_instance_guid }
    } : name => bucket if bucket.key != null
  }

  # Later the module for each bucket makes its policy.
  pair_to_authorize = { for name, bucket in local.pair : name => bucket if !local.since.policy_with_bucket && !var.skip_iam_authorization_policy }
}

module "pair_policy" {
  source   = "kmscheck::policy"
  for_each = { for name, bucket in local.pair_to_authorize : name => bucket if local.since.fscloud_awaits_policies }

  source_service  = "cloud-object-storage"
  source_instance = local.cos_guid
  crn             = each.value.key
  service         = "hs-crypto"
  instance_guid   = each.value.guid
  scope_to_key    = false
}

module "unawaited_pair_policy" {
  source   = "kmscheck::policy"
  for_each = { for name, bucket in local.pair_to_authorize : name => bucket if !local.since.fscloud_awaits_policies }

  source_service  = "cloud-object-storage"
  source_instance = local.cos_guid
  crn             = each.value.key
  service         = "hs-crypto"
  instance_guid   = each.value.guid
  scope_to_key    = false
}

module "pair" {
  source     = "terraform-ibm-modules/cos/ibm"
  version    = "VERSION"
  for_each   = local.pair
  depends_on = [module.pair_policy]

  create_cos_instance        = false
  existing_cos_instance_id   = local.cos_crn
  region                     = each.value.region
  kms_key_crn                = each.value.key
  existing_kms_instance_guid = each.value.guid
}

output "cos_instance_id" { value = local.cos_crn }
output "cos_instance_crn" { value = local.cos_crn }
output "cos_instance_guid" { value = local.cos_guid }
output "buckets" { value = module.buckets.buckets }
