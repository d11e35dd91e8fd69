variable "cluster_name" { default = null }
variable "resource_group_id" { default = null }
variable "worker_zone" { default = null }
variable "metro" { default = null }

variable "kms_config" {
  type = list(object({
    instance_id      = optional(string)
    crk_id           = optional(string)
    private_endpoint = optional(bool)
  }))
  default = []
}

resource "ibm_container_cluster" "cluster" {
  name              = var.cluster_name
  resource_group_id = var.resource_group_id
  datacenter        = var.metro != null ? var.metro : var.worker_zone

  dynamic "kms_config" {
    for_each = var.kms_config == null ? [] : var.kms_config
    content {
      instance_id      = kms_config.value.instance_id
      crk_id           = kms_config.value.crk_id
      private_endpoint = kms_config.value.private_endpoint
    }
  }
}
