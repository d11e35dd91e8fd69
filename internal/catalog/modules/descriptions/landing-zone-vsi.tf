variable "boot_volume_encryption_key" { default = null }

variable "use_boot_volume_key_as_default" {
  type    = bool
  default = false
}

variable "skip_iam_authorization_policy" {
  type    = bool
  default = false
}

# Before 2.3 there is no switch: the keys are used, and no policy is made.
variable "kms_encryption_enabled" {
  type    = bool
  default = null
}

variable "block_storage_volumes" {
  type = list(object({
    name           = optional(string)
    encryption_key = optional(string)
    snapshot_crn   = optional(string)
    snapshot_id    = optional(string)
  }))
  default = []
}

# Both are required. These defaults keep one server to check when a call leaves them out.
variable "subnets" { default = [{ name = "subnet", zone = null }] }
variable "vsi_per_subnet" { default = 1 }

# From 2.3 to 5.0.
variable "existing_kms_instance_guid" { default = null }

locals {
  authorize = var.kms_encryption_enabled == true && !var.skip_iam_authorization_policy

  servers = flatten([
    for subnet in var.subnets : [for n in range(var.vsi_per_subnet) : { name = "${subnet.name}-${n}", zone = subnet.zone }]
  ])
  volumes = flatten([
    for server in local.servers : [
      for volume in var.block_storage_volumes : { name = "${server.name}-${volume.name}", zone = server.zone, given = volume }
    ]
  ])
}

module "kms_key_crn_parser" {
  source = "terraform-ibm-modules/common-utilities/ibm//modules/crn-parser"
  crn    = var.boot_volume_encryption_key
}

resource "ibm_iam_authorization_policy" "block_storage_policy" {
  count               = local.authorize && var.existing_kms_instance_guid == null ? 1 : 0
  source_service_name = "server-protect"
  roles               = ["Reader"]

  resource_attributes {
    name  = "serviceName"
    value = module.kms_key_crn_parser.service_name
  }
  resource_attributes {
    name  = "accountId"
    value = module.kms_key_crn_parser.account_id
  }
  resource_attributes {
    name  = "serviceInstance"
    value = module.kms_key_crn_parser.service_instance
  }
  resource_attributes {
    name  = "resourceType"
    value = "key"
  }
  resource_attributes {
    name  = "resource"
    value = module.kms_key_crn_parser.resource
  }
}

# Versions that take the instance's GUID are described with the widest scope that any of them grants.
resource "ibm_iam_authorization_policy" "kms_instance_policy" {
  kmscheck_approximate = true

  count                       = local.authorize && var.existing_kms_instance_guid != null ? 1 : 0
  source_service_name         = "server-protect"
  target_service_name         = module.kms_key_crn_parser.service_name
  target_resource_instance_id = var.existing_kms_instance_guid
  roles                       = ["Reader"]
}

resource "ibm_is_instance" "vsi" {
  for_each   = { for server in local.servers : server.name => server }
  depends_on = [ibm_iam_authorization_policy.block_storage_policy, ibm_iam_authorization_policy.kms_instance_policy]

  zone = each.value.zone

  boot_volume {
    encryption = var.boot_volume_encryption_key
  }
}

resource "ibm_is_volume" "volume" {
  for_each   = { for volume in local.volumes : volume.name => volume }
  depends_on = [ibm_iam_authorization_policy.block_storage_policy, ibm_iam_authorization_policy.kms_instance_policy]

  zone = each.value.zone
  encryption_key = (
    each.value.given.snapshot_crn != null || each.value.given.snapshot_id != null ? null :
    var.use_boot_volume_key_as_default ? var.boot_volume_encryption_key :
    var.kms_encryption_enabled != false ? each.value.given.encryption_key : null
  )
}
