variable "key_protect_name" { default = null }
variable "region" { default = null }
variable "plan" { default = "tiered-pricing" }
variable "allowed_network" { default = "public-and-private" }
variable "rotation_enabled" { default = true }
variable "rotation_interval_month" { default = 1 }
variable "dual_auth_delete_enabled" { default = false }

# The input of older versions.
variable "service_endpoints" { default = null }

locals {
  is_private_only = (
    (local.since.restricts_network && var.service_endpoints == "private-only") ||
    (local.since.private_means_private_only && var.service_endpoints == "private")
  )
}

resource "ibm_resource_instance" "key_protect_instance" {
  count      = var.plan == "dedicated" ? 0 : 1
  name       = var.key_protect_name
  service    = "kms"
  plan       = var.plan
  location   = var.region
  parameters = { allowed_network = local.is_private_only ? "private-only" : var.allowed_network }

  # Older versions hand this to the provider, where it does not restrict the network.
  service_endpoints = local.since.restricts_network ? null : var.service_endpoints
}

resource "kmscheck_instance_policies" "key_protect_instance" {
  count       = local.since.sets_policies && var.plan != "dedicated" ? 1 : 0
  instance_id = ibm_resource_instance.key_protect_instance[0].guid
  dual_auth_delete { enabled = var.dual_auth_delete_enabled }

  rotation {
    enabled        = var.rotation_enabled
    interval_month = var.rotation_interval_month
  }
}

resource "ibm_resource_instance" "dedicated_key_protect_instance" {
  count    = var.plan == "dedicated" ? 1 : 0
  name     = var.key_protect_name
  service  = "kms"
  plan     = "dedicated"
  location = var.region
}

locals {
  instance = var.plan == "dedicated" ? ibm_resource_instance.dedicated_key_protect_instance[0] : ibm_resource_instance.key_protect_instance[0]
}

output "key_protect_guid" { value = local.instance.guid }
output "key_protect_id" { value = local.instance.id }
output "key_protect_crn" { value = local.instance.crn }
output "key_protect_name" { value = local.instance.name }
output "key_protect_account_id" { value = local.instance.account_id }
output "kp_public_endpoint" { value = local.instance.extensions["endpoints.public"] }
output "kp_private_endpoint" { value = local.instance.extensions["endpoints.private"] }
