# A part that other descriptions call: an authorization for a service to use a key.

variable "source_service" { default = null }
variable "source_type" { default = null }
variable "source_instance" { default = null }
variable "source_group" { default = null }
variable "roles" { default = ["Reader"] }

# The CRN of the key or of its instance. It supplies what the four inputs after it leave out.
variable "crn" { default = null }
variable "service" { default = null }
variable "account" { default = null }
variable "instance_guid" { default = null }
variable "key_id" { default = null }

# If false, the policy covers the instance that instance_guid names, or else all instances.
variable "scope_to_key" { default = true }

module "crn" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.crn
}

locals {
  # A module that cannot read a service from the CRN still means a KMS.
  service = var.service != null ? var.service : module.crn.service_name != null ? module.crn.service_name : "kms"

  instance_guid = var.instance_guid != null ? var.instance_guid : module.crn.service_instance
  key_id        = var.key_id != null ? var.key_id : module.crn.resource
}

# A call that names no instance gets no policy. If that is a fault, it shows where the key is used.
resource "ibm_iam_authorization_policy" "instance" {
  count = !var.scope_to_key && local.instance_guid != null ? 1 : 0

  source_service_name         = var.source_service
  source_resource_type        = var.source_type
  source_resource_instance_id = var.source_instance
  source_resource_group_id    = var.source_group
  target_service_name         = local.service == "hs-crypto" ? "hs-crypto" : "kms"
  target_resource_instance_id = var.instance_guid
  roles                       = var.roles
}

resource "ibm_iam_authorization_policy" "key" {
  count = var.scope_to_key && local.instance_guid != null ? 1 : 0

  source_service_name         = var.source_service
  source_resource_type        = var.source_type
  source_resource_instance_id = var.source_instance
  source_resource_group_id    = var.source_group
  roles                       = var.roles

  resource_attributes {
    name  = "serviceName"
    value = local.service
  }
  resource_attributes {
    name  = "accountId"
    value = var.account != null ? var.account : module.crn.account_id
  }
  resource_attributes {
    name  = "serviceInstance"
    value = local.instance_guid
  }
  resource_attributes {
    name  = "resourceType"
    value = "key"
  }
  resource_attributes {
    name  = "resource"
    value = local.key_id
  }
}

# A policy for a key must name the key's own instance.
resource "kmscheck_input" "key_and_instance" {
  count         = var.scope_to_key && var.instance_guid != null && var.key_id == null ? 1 : 0
  instance_guid = var.instance_guid
  key_crn       = var.crn
}
