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
  authorize = (
    (var.kms_encryption_enabled || !local.since.encryption_switch) &&
    !var.skip_kms_iam_authorization_policy && !var.skip_iam_authorization_policy
  )

  # The switch decides only on the policy.
  key = !local.since.key_only_on_enterprise_plan || var.plan == "enterprise-3nodes-2tb" ? var.kms_key_crn : null
}

module "kms_policy" {
  source = "kmscheck::policy"
  count  = local.authorize && local.since.policy_restored ? 1 : 0

  source_service = "messagehub"
  source_group   = var.resource_group_id
  crn            = var.kms_key_crn
  instance_guid  = var.existing_kms_instance_guid
  scope_to_key   = local.since.key_scoped_policy
}

module "unawaited_kms_policy" {
  source = "kmscheck::policy"
  count  = local.authorize && !local.since.policy_removed ? 1 : 0

  source_service = "messagehub"
  source_group   = var.resource_group_id
  crn            = var.kms_key_crn
  instance_guid  = var.existing_kms_instance_guid
  scope_to_key   = false
}

resource "ibm_resource_instance" "es_instance" {
  depends_on = [module.kms_policy]

  name              = var.es_name
  resource_group_id = var.resource_group_id
  service           = "messagehub"
  plan              = var.plan
  location          = var.region
  parameters        = local.since.parameter_renamed ? { kms_key_crn = local.key } : { key_protect_key = local.key }
}

output "id" { value = ibm_resource_instance.es_instance.id }
output "crn" { value = ibm_resource_instance.es_instance.crn }
output "guid" { value = ibm_resource_instance.es_instance.guid }
