variable "bucket_configs" {
  type = list(object({
    bucket_name                   = optional(string)
    resource_instance_id          = optional(string)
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

locals {
  buckets = { for bucket in var.bucket_configs : bucket.bucket_name => bucket }
  to_authorize = {
    for name, bucket in local.buckets : name => bucket
    if bucket.kms_encryption_enabled && !(bucket.skip_iam_authorization_policy && local.since.buckets_may_skip_policy)
  }
  awaits_policies = local.since.buckets_await_policies || !local.since.buckets_own_policies
}

module "cos_crn_parser" {
  source   = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  for_each = local.to_authorize
  crn      = each.value.resource_instance_id
}

# Each bucket gets a policy, even where another bucket's is the same.
module "policy" {
  source   = "kmscheck::policy"
  for_each = { for name, bucket in local.to_authorize : name => bucket if local.awaits_policies }

  source_service  = "cloud-object-storage"
  source_instance = module.cos_crn_parser[each.key].service_instance
  account         = module.cos_crn_parser[each.key].account_id
  crn             = each.value.kms_key_crn
  instance_guid   = local.since.buckets_ignore_kms_guid ? null : each.value.kms_guid
  scope_to_key    = local.since.buckets_key_scoped_policies
}

module "unawaited_policy" {
  source   = "kmscheck::policy"
  for_each = { for name, bucket in local.to_authorize : name => bucket if !local.awaits_policies }

  source_service  = "cloud-object-storage"
  source_instance = module.cos_crn_parser[each.key].service_instance
  crn             = each.value.kms_key_crn
  instance_guid   = each.value.kms_guid
  scope_to_key    = false
}

module "buckets" {
  source     = "terraform-ibm-modules/cos/ibm"
  version    = "VERSION"
  for_each   = local.buckets
  depends_on = [module.policy]

  create_cos_instance           = false
  skip_iam_authorization_policy = true
  existing_cos_instance_id      = each.value.resource_instance_id
  bucket_name                   = each.value.bucket_name
  region                        = each.value.region_location
  cross_region_location         = each.value.cross_region_location
  single_site_location          = each.value.single_site_location
  kms_key_crn                   = each.value.kms_key_crn
  kms_encryption_enabled        = each.value.kms_encryption_enabled
}

output "buckets" { value = module.buckets }
