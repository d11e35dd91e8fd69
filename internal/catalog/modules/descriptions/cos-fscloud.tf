variable "cos_instance_name" { default = null }
variable "resource_group_id" { default = null }
variable "existing_cos_instance_id" { default = null }
variable "bucket_configs" { default = [] }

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
  source = "terraform-ibm-modules/cos/ibm"
  count  = var.create_cos_instance ? 1 : 0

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
  source         = "terraform-ibm-modules/cos/ibm//modules/buckets"
  bucket_configs = [for bucket in var.bucket_configs : merge(bucket, { resource_instance_id = local.cos_crn })]
}

module "cos_primary_bucket" {
  source = "terraform-ibm-modules/cos/ibm"
  count  = var.primary_hpcs_key_crn == null ? 0 : 1

  create_cos_instance           = false
  existing_cos_instance_id      = local.cos_crn
  region                        = var.primary_region
  kms_key_crn                   = var.primary_hpcs_key_crn
  existing_kms_instance_guid    = var.primary_existing_hpcs_instance_guid
  skip_iam_authorization_policy = var.skip_iam_authorization_policy
}

module "cos_secondary_bucket" {
  source = "terraform-ibm-modules/cos/ibm"
  count  = var.secondary_hpcs_key_crn == null ? 0 : 1

  create_cos_instance           = false
  existing_cos_instance_id      = local.cos_crn
  region                        = var.secondary_region
  kms_key_crn                   = var.secondary_hpcs_key_crn
  existing_kms_instance_guid    = var.secondary_existing_hpcs_instance_guid
  skip_iam_authorization_policy = var.skip_iam_authorization_policy
}

output "cos_instance_id" { value = local.cos_crn }
output "cos_instance_crn" { value = local.cos_crn }
output "cos_instance_guid" { value = local.cos_guid }
output "buckets" { value = module.buckets.buckets }
