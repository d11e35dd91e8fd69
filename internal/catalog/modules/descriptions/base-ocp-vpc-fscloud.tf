variable "cluster_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = null }
variable "kms_config" { default = null }
variable "worker_pools" { default = [] }
variable "ignore_worker_pool_size_changes" { default = false }

module "fscloud" {
  source  = "terraform-ibm-modules/base-ocp-vpc/ibm"
  version = "VERSION"

  cluster_name                    = var.cluster_name
  resource_group_id               = var.resource_group_id
  region                          = var.region
  kms_config                      = var.kms_config
  worker_pools                    = var.worker_pools
  ignore_worker_pool_size_changes = var.ignore_worker_pool_size_changes
}
