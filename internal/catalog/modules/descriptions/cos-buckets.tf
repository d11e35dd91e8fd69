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

# Recent versions make the same policies one level up, beside this call.
module "buckets" {
  source   = "terraform-ibm-modules/cos/ibm"
  for_each = { for bucket in var.bucket_configs : bucket.bucket_name => bucket }

  create_cos_instance           = false
  existing_cos_instance_id      = each.value.resource_instance_id
  region                        = each.value.region_location
  existing_kms_instance_guid    = each.value.kms_guid
  bucket_name                   = each.value.bucket_name
  cross_region_location         = each.value.cross_region_location
  single_site_location          = each.value.single_site_location
  kms_key_crn                   = each.value.kms_key_crn
  kms_encryption_enabled        = each.value.kms_encryption_enabled
  skip_iam_authorization_policy = each.value.skip_iam_authorization_policy
}

output "buckets" { value = module.buckets }
