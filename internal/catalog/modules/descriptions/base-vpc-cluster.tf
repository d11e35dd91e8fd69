variable "cluster_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = null }

variable "UPGRADE" {
  type    = bool
  default = false
}

variable "ignore_worker_pool_size_changes" {
  type    = bool
  default = false
}

variable "kms_config" {
  type = object({
    instance_id      = optional(string)
    crk_id           = optional(string)
    private_endpoint = optional(bool, true)
    account_id       = optional(string)
    wait_for_apply   = optional(bool, true)
  })
  default = null
}

variable "worker_pools" {
  type = list(object({
    pool_name = optional(string)
    boot_volume_encryption_kms_config = optional(object({
      crk             = optional(string)
      kms_instance_id = optional(string)
      kms_account_id  = optional(string)
    }))
  }))
  default = []
}

locals {
  # The subnets are rarely known before apply, and any zone of the region serves to name the region.
  zone = var.region == null ? null : "${var.region}-1"
  boot = one([for pool in var.worker_pools : pool.boot_volume_encryption_kms_config if KEY_ON_CLUSTER && pool.pool_name == "default"])
}

# The four clusters differ only in their addresses, which must match those in a plan or a state.
resource "ibm_container_vpc_cluster" "BLOCK" {
  count             = !var.UPGRADE && !var.ignore_worker_pool_size_changes ? 1 : 0
  name              = var.cluster_name
  resource_group_id = var.resource_group_id
  crk               = local.boot == null ? null : local.boot.crk
  kms_instance_id   = local.boot == null ? null : local.boot.kms_instance_id
  kms_account_id    = local.boot == null ? null : local.boot.kms_account_id

  zones {
    name = local.zone
  }

  dynamic "kms_config" {
    for_each = var.kms_config == null ? [] : [1]
    content {
      instance_id      = var.kms_config.instance_id
      crk_id           = var.kms_config.crk_id
      private_endpoint = var.kms_config.private_endpoint
      account_id       = var.kms_config.account_id
    }
  }
}

resource "ibm_container_vpc_cluster" "cluster_with_upgrade" {
  count             = var.UPGRADE && !var.ignore_worker_pool_size_changes ? 1 : 0
  name              = var.cluster_name
  resource_group_id = var.resource_group_id
  crk               = local.boot == null ? null : local.boot.crk
  kms_instance_id   = local.boot == null ? null : local.boot.kms_instance_id
  kms_account_id    = local.boot == null ? null : local.boot.kms_account_id

  zones {
    name = local.zone
  }

  dynamic "kms_config" {
    for_each = var.kms_config == null ? [] : [1]
    content {
      instance_id      = var.kms_config.instance_id
      crk_id           = var.kms_config.crk_id
      private_endpoint = var.kms_config.private_endpoint
      account_id       = var.kms_config.account_id
    }
  }
}

resource "ibm_container_vpc_cluster" "autoscaling_cluster" {
  count             = !var.UPGRADE && var.ignore_worker_pool_size_changes ? 1 : 0
  name              = var.cluster_name
  resource_group_id = var.resource_group_id
  crk               = local.boot == null ? null : local.boot.crk
  kms_instance_id   = local.boot == null ? null : local.boot.kms_instance_id
  kms_account_id    = local.boot == null ? null : local.boot.kms_account_id

  zones {
    name = local.zone
  }

  dynamic "kms_config" {
    for_each = var.kms_config == null ? [] : [1]
    content {
      instance_id      = var.kms_config.instance_id
      crk_id           = var.kms_config.crk_id
      private_endpoint = var.kms_config.private_endpoint
      account_id       = var.kms_config.account_id
    }
  }
}

resource "ibm_container_vpc_cluster" "autoscaling_cluster_with_upgrade" {
  count             = var.UPGRADE && var.ignore_worker_pool_size_changes ? 1 : 0
  name              = var.cluster_name
  resource_group_id = var.resource_group_id
  crk               = local.boot == null ? null : local.boot.crk
  kms_instance_id   = local.boot == null ? null : local.boot.kms_instance_id
  kms_account_id    = local.boot == null ? null : local.boot.kms_account_id

  zones {
    name = local.zone
  }

  dynamic "kms_config" {
    for_each = var.kms_config == null ? [] : [1]
    content {
      instance_id      = var.kms_config.instance_id
      crk_id           = var.kms_config.crk_id
      private_endpoint = var.kms_config.private_endpoint
      account_id       = var.kms_config.account_id
    }
  }
}

module "worker_pools" {
  source  = "terraform-ibm-modules/REPOSITORY/ibm//modules/worker-pool"
  version = "VERSION"

  cluster_zone                    = local.zone
  resource_group_id               = var.resource_group_id
  worker_pools                    = var.worker_pools
  ignore_worker_pool_size_changes = var.ignore_worker_pool_size_changes
}

output "kms_config" { value = var.kms_config }
