variable "source_service_name" { default = null }
variable "source_service_account" { default = null }
variable "source_resource_type" { default = null }
variable "source_resource_instance_id" { default = null }
variable "source_resource_group_id" { default = null }
variable "target_service_name" { default = null }
variable "target_resource_type" { default = null }
variable "target_resource_instance_id" { default = null }
variable "target_resource_group_id" { default = null }
variable "roles" { default = null }

resource "ibm_iam_authorization_policy" "policy" {
  source_service_name         = var.source_service_name
  source_service_account      = var.source_service_account
  source_resource_type        = var.source_resource_type
  source_resource_instance_id = var.source_resource_instance_id
  source_resource_group_id    = var.source_resource_group_id
  target_service_name         = var.target_service_name
  target_resource_type        = var.target_resource_type
  target_resource_instance_id = var.target_resource_instance_id
  target_resource_group_id    = var.target_resource_group_id
  roles                       = var.roles
}
