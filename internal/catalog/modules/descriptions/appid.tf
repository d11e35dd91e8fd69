variable "appid_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = null }
variable "plan" { default = "graduated-tier" }
variable "kms_key_crn" { default = null }
variable "existing_kms_instance_guid" { default = null }

variable "kms_encryption_enabled" {
  type    = bool
  default = false
}

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

locals {
  encrypt = !local.since.switch_drops_key || (var.kms_encryption_enabled && var.existing_kms_instance_guid != null)
}

module "policy" {
  source = "kmscheck::policy"
  count  = var.kms_encryption_enabled && !var.skip_iam_authorization_policy ? 1 : 0

  source_service = "appid"
  source_group   = var.resource_group_id
  crn            = var.kms_key_crn
  instance_guid  = var.existing_kms_instance_guid
  scope_to_key   = local.since.key_scoped_policy
}

resource "ibm_resource_instance" "appid" {
  depends_on = [module.policy]

  name              = var.appid_name
  resource_group_id = var.resource_group_id
  service           = "appid"
  plan              = var.plan
  location          = var.region
  parameters = {
    tek_id   = local.encrypt ? var.kms_key_crn : null
    kms_info = jsonencode({ id = local.encrypt ? var.existing_kms_instance_guid : null })
  }
}

output "id" { value = ibm_resource_instance.appid.id }
output "tenant_id" { value = ibm_resource_instance.appid.guid }
