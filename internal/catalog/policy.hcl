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

effect = "the policy is rejected, or grants nothing"

# From ibm/flex/structures.go (FindRoleByName) and account/iam-service-roles.md.
roles {
  argument  = "roles"
  reading   = ["Reader", "ReaderPlus", "Reader Plus", "Writer", "Manager"]
  delegator = "Authorization Delegator"
  others = [
    "Viewer", "Operator", "Editor", "Administrator", "Key Manager", "Service Configuration Reader", "NONE",
    "KeyPurge", "KmipAdapterManager", "KMS Key Purge Role", "Kmip Adapter Manager", "VMWare KMIP Manager",
    "Certificate Manager", "Key Custodian - Creator", "Key Custodian - Deployer", "Vault Administrator",
  ]
  foreign = ["Object Reader", "Object Writer", "Content Reader", "SecretsReader", "Sender", "Event Source Manager"]

  shortened = { read = "Reader", delegator = "Authorization Delegator", authdelegator = "Authorization Delegator" }

  custom_type = "ibm_iam_custom_role"
  custom_name = "display_name"
}

pause {
  type     = "time_sleep"
  duration = "create_duration"
}

# The services' names as people write them by mistake.
misnomers = {
  kms                   = "kms|kp|keyprotect|key?protect|ibm?key?protect|key?management*"
  hs-crypto             = "hs?crypto|hscrypto|hpcs|hyperprotect*|hyper?protect*"
  cloud-object-storage  = "cos|object?storage|ibm?cos"
  containers-kubernetes = "kubernetes*|containers|iks|roks|*openshift*"
  messagehub            = "eventstreams|event?streams"
  server-protect        = "block?storage|cloud?block?storage|vpc?block?storage"
  apprapp               = "app?config*|appconfig*"
}

families = ["databases-for-*|messages-for-*"]

source "containers-kubernetes" {
  made_by  = ["ibm_container_vpc_cluster", "ibm_container_cluster"]
  named_by = "cluster"

  refuses "with Key Protect Dedicated, a cluster's policy must cover the whole instance" {
    cite     = "openshift/encryption.md"
    target   = ["resource", "resourceType", "keyRing"]
    kms_plan = "dedicated"
  }
}

source "server-protect" {
  refuses "block storage does not match a policy that is limited to a resource group" {
    cite    = "terraform-ibm-landing-zone-vsi, commit f08cc39"
    subject = ["resourceGroupId"]
  }
}

source "databases-for-*|messages-for-*" {
  refuses "a Gen2 database may not match a policy that is limited to a resource group" {
    cite     = "terraform-provider-ibm, issue 6941"
    subject  = ["resourceGroupId"]
    plan     = "*-gen2|*-gen2-*"
    inferred = true
  }
}
