variable "bucket_name" { default = null }
variable "cos_instance_id" { default = null }
variable "location" { default = null }
variable "kms_key_crn" { default = null }

# One input holds any of three kinds of location, told apart by their spelling: eu-de, eu, ams03.
resource "ibm_cos_bucket" "bucket" {
  bucket_name           = var.bucket_name
  resource_instance_id  = var.cos_instance_id
  region_location       = can(regex("-", var.location)) ? var.location : null
  cross_region_location = can(regex("^..$", var.location)) ? var.location : null
  single_site_location  = can(regex("^[^-]{5,}$", var.location)) ? var.location : null
  key_protect           = var.kms_key_crn
}
