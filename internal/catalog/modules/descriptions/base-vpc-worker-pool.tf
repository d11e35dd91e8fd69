variable "resource_group_id" { default = null }
variable "vpc_subnets" { default = {} }

variable "ignore_worker_pool_size_changes" {
  type    = bool
  default = false
}

variable "worker_pools" {
  type = list(object({
    pool_name     = optional(string)
    subnet_prefix = optional(string)
    vpc_subnets   = optional(list(object({ zone = optional(string) })))
    boot_volume_encryption_kms_config = optional(object({
      crk             = optional(string)
      kms_instance_id = optional(string)
      kms_account_id  = optional(string)
    }))
  }))
  default = []
}

# Not an input of the real module: the description of the cluster passes down the region that it knows.
variable "cluster_zone" { default = null }

resource "ibm_container_vpc_worker_pool" "pool" {
  for_each = { for pool in var.worker_pools : pool.pool_name => pool if !var.ignore_worker_pool_size_changes }

  worker_pool_name  = each.key
  resource_group_id = var.resource_group_id
  crk               = each.value.boot_volume_encryption_kms_config == null ? null : each.value.boot_volume_encryption_kms_config.crk
  kms_instance_id   = each.value.boot_volume_encryption_kms_config == null ? null : each.value.boot_volume_encryption_kms_config.kms_instance_id
  kms_account_id    = each.value.boot_volume_encryption_kms_config == null ? null : each.value.boot_volume_encryption_kms_config.kms_account_id

  zones {
    name = var.cluster_zone != null ? var.cluster_zone : try(var.vpc_subnets[each.value.subnet_prefix][0].zone, each.value.vpc_subnets[0].zone, null)
  }
}

resource "ibm_container_vpc_worker_pool" "autoscaling_pool" {
  for_each = { for pool in var.worker_pools : pool.pool_name => pool if var.ignore_worker_pool_size_changes }

  worker_pool_name  = each.key
  resource_group_id = var.resource_group_id
  crk               = each.value.boot_volume_encryption_kms_config == null ? null : each.value.boot_volume_encryption_kms_config.crk
  kms_instance_id   = each.value.boot_volume_encryption_kms_config == null ? null : each.value.boot_volume_encryption_kms_config.kms_instance_id
  kms_account_id    = each.value.boot_volume_encryption_kms_config == null ? null : each.value.boot_volume_encryption_kms_config.kms_account_id

  zones {
    name = var.cluster_zone != null ? var.cluster_zone : try(var.vpc_subnets[each.value.subnet_prefix][0].zone, each.value.vpc_subnets[0].zone, null)
  }
}
