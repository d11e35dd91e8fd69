variable "cos_instance_guid" { default = null }
variable "cos_kms_key_crn" { default = null }

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

module "policy" {
  source = "kmscheck::policy"
  count  = var.skip_iam_authorization_policy ? 0 : 1

  source_service  = "cloud-object-storage"
  source_instance = var.cos_instance_guid
  crn             = var.cos_kms_key_crn
}

# The module hands the key to watsonx through a REST call, and watsonx then makes buckets with it.
resource "kmscheck_encryption" "storage_delegation" {
  depends_on = [module.policy]
  key_crn    = var.cos_kms_key_crn
}
