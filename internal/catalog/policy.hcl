# How an authorization is written, and what its roles allow. Type Policy in policy.go explains the fields.

type = "ibm_iam_authorization_policy"
cite = "iampolicy/resource_ibm_iam_authorization_policy.go; key-protect/migrate-tool.md"

subject {
  blocks = "subject_attributes"
  arguments = {
    serviceName     = "source_service_name"
    serviceInstance = "source_resource_instance_id"
    resourceGroupId = "source_resource_group_id"
    resourceType    = "source_resource_type"
    accountId       = "source_service_account"
  }
}

target {
  blocks = "resource_attributes"
  arguments = {
    serviceName     = "target_service_name"
    serviceInstance = "target_resource_instance_id"
    resourceGroupId = "target_resource_group_id"
    resourceType    = "target_resource_type"
  }
}

roles {
  argument  = "roles"
  reading   = ["Reader", "ReaderPlus", "Writer", "Manager"]
  delegator = "Authorization Delegator"
}

effect = "the policy is rejected, or grants nothing"

families = ["databases-for-*|messages-for-*"]
