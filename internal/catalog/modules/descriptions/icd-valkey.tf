variable "name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "eu-de" }
variable "kms_key_crn" { default = null }

variable "use_ibm_owned_encryption_key" {
  type    = bool
  default = true
}

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

module "kms_policy" {
  source = "kmscheck::policy"
  count  = var.use_ibm_owned_encryption_key || var.skip_iam_authorization_policy ? 0 : 1

  source_service = "SERVICE"
  source_group   = var.resource_group_id
  crn            = var.kms_key_crn
}

# The key is sent whatever the switch says. There is no key for backups.
resource "ibm_database" "valkey" {
  depends_on = [module.kms_policy]

  name              = var.name
  resource_group_id = var.resource_group_id
  service           = "SERVICE"
  plan              = "standard-gen2"
  location          = var.region
  key_protect_key   = var.kms_key_crn

  lifecycle {
    ignore_changes = [key_protect_key]
  }
}

output "id" { value = ibm_database.valkey.id }
output "crn" { value = ibm_database.valkey.resource_crn }
output "guid" { value = ibm_database.valkey.guid }
