variable "name" { default = null }
variable "region" { default = null }
variable "service_endpoints" { default = "public-and-private" }
variable "auto_initialization_using_recovery_crypto_units" { default = false }

module "ibm_hpcs" {
  source  = "terraform-ibm-modules/hpcs/ibm"
  version = "VERSION"

  name                                            = var.name
  region                                          = var.region
  service_endpoints                               = var.service_endpoints
  auto_initialization_using_recovery_crypto_units = var.auto_initialization_using_recovery_crypto_units
}

output "guid" { value = module.ibm_hpcs.guid }
output "id" { value = module.ibm_hpcs.id }
output "crn" { value = module.ibm_hpcs.crn }
