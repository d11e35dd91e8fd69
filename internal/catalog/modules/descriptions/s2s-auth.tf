# A list before version 2, and a map since, so it has no type here.
variable "service_map" { default = {} }

resource "ibm_iam_authorization_policy" "auth_policies" {
  for_each = { for name, policy in var.service_map : name => policy }

  source_service_name         = each.value.source_service_name
  target_service_name         = each.value.target_service_name
  roles                       = each.value.roles
  source_service_account      = try(each.value.source_service_account_id, null)
  source_resource_instance_id = try(each.value.source_resource_instance_id, null)
  source_resource_group_id    = try(each.value.source_resource_group_id, null)
  target_resource_instance_id = try(each.value.target_resource_instance_id, null)
  target_resource_group_id    = try(each.value.target_resource_group_id, null)
}
