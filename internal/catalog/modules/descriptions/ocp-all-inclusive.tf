variable "cluster_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = null }
variable "worker_pools" { default = [] }
variable "ignore_worker_pool_size_changes" { default = false }
variable "existing_kms_instance_guid" { default = null }
variable "existing_kms_root_key_id" { default = null }
variable "kms_use_private_endpoint" { default = true }
variable "kms_account_id" { default = null }

# The names before 2.14.
variable "existing_key_protect_instance_guid" { default = null }
variable "existing_key_protect_root_key_id" { default = null }
variable "key_protect_use_private_endpoint" { default = null }

locals {
  secrets = {
    instance_id      = var.existing_key_protect_instance_guid != null ? var.existing_key_protect_instance_guid : var.existing_kms_instance_guid
    crk_id           = var.existing_key_protect_root_key_id != null ? var.existing_key_protect_root_key_id : var.existing_kms_root_key_id
    private_endpoint = var.key_protect_use_private_endpoint != null ? var.key_protect_use_private_endpoint : var.kms_use_private_endpoint
    account_id       = var.kms_account_id
  }
}

module "ocp_base" {
  source = "terraform-ibm-modules/base-ocp-vpc/ibm"

  cluster_name                    = var.cluster_name
  resource_group_id               = var.resource_group_id
  region                          = var.region
  worker_pools                    = var.worker_pools
  ignore_worker_pool_size_changes = var.ignore_worker_pool_size_changes
  kms_config                      = local.secrets.instance_id == null || local.secrets.crk_id == null ? null : local.secrets
}
