variable "name" { default = null }
variable "region" { default = null }
variable "plan" { default = "standard" }
variable "service_endpoints" { default = "public-and-private" }

variable "auto_initialization_using_recovery_crypto_units" {
  type    = bool
  default = true
}

resource "ibm_hpcs" "hpcs_instance" {
  count             = var.auto_initialization_using_recovery_crypto_units ? 1 : 0
  name              = var.name
  plan              = var.plan
  location          = var.region
  service_endpoints = var.service_endpoints
}

resource "ibm_resource_instance" "base_hpcs_instance" {
  count      = var.auto_initialization_using_recovery_crypto_units ? 0 : 1
  name       = var.name
  service    = "hs-crypto"
  plan       = var.plan
  location   = var.region
  parameters = { allowed_network = var.service_endpoints }
}

locals {
  instance = var.auto_initialization_using_recovery_crypto_units ? ibm_hpcs.hpcs_instance[0] : ibm_resource_instance.base_hpcs_instance[0]
}

output "guid" { value = local.instance.guid }
output "id" { value = local.instance.id }
output "crn" { value = local.instance.crn }
output "endpoints" { value = local.instance.extensions }
