# Errors that IBM Cloud gives for wrong wiring. Each rule names those that it anticipates.
# The comment above an error says where its code and words were seen.

# terraform-ibm-modules/terraform-ibm-cluster, issue 83
error "Ef7d5" {
  meaning = "Kubernetes Service could not look up the KMS instance (HTTP 503). The message says to try again later, which cannot help if kms_config.instance_id holds a CRN: it needs the GUID."
  texts   = ["Could not look up the key management service instance"]
  causes = [
    "kms_config.instance_id holds the instance's .id or .crn, or its name. It needs .guid.",
    "The instance was deleted, or is in another account and kms_config.account_id does not say so.",
  ]
}

# terraform-ibm-modules/terraform-ibm-cluster, issue 83
error "E94ef" {
  meaning = "Kubernetes Service finds the instance, the root key or the endpoint invalid (HTTP 400). The usual cause is a key's .id, which is a CRN, in kms_config.crk_id: it needs .key_id."
  causes = [
    "kms_config.crk_id holds the key's .id or .crn. It needs .key_id.",
    "The key is in another instance, is a standard key, or is not active.",
    "The instance is private-only, and kms_config.private_endpoint is not true.",
  ]
}

# IBM-Cloud/terraform-provider-ibm, issue 5007
error "E09c0" {
  meaning   = "Kubernetes Service has no authorization to the KMS that it can delegate (HTTP 401)."
  texts     = ["Not authorized to access the Key Management Service"]
  caused_by = ["ibm_iam_authorization_policy"]
  causes = [
    "No authorization lets containers-kubernetes read this key with the roles Reader and Authorization Delegator, or the one that exists is scoped to another instance, key or resource group.",
    "The authorization is new, and IAM has not yet spread it. Apply again, and have the resource wait for a time_sleep of 30 seconds after the policy.",
  ]
}

# ibm-cloud-docs/openshift, ts-vpc-byok-encrypted-storage.md
error "worker-disk-key" {
  meaning   = "A worker's boot volume could not be encrypted with the key of its pool."
  texts     = ["Encrypted storage cannot be configured"]
  caused_by = ["ibm_iam_authorization_policy"]
  causes = [
    "The instance or the key was deleted or disabled before the worker was built.",
    "Boot volumes need two authorizations, from containers-kubernetes and from server-protect, and one is missing.",
  ]
}

# IBM-Cloud/terraform-provider-ibm, issue 4478
error "ServiceNotAuthorized" {
  meaning   = "Object Storage may not read the bucket's key (HTTP 401)."
  texts     = ["sufficient permissions to access the resource associated with the KMS key CRN"]
  caused_by = ["ibm_iam_authorization_policy"]
  causes = [
    "The authorization is new, and IAM has not yet spread it. Apply again, and have the resource wait for a time_sleep of 30 seconds after the policy.",
    "No authorization lets cloud-object-storage read this key, or the one that exists is scoped to another instance, key or resource group.",
    "The policy names an instance by its CRN. It needs the GUID.",
  ]
}

# ibm-cloud-docs/cloud-object-storage, kp.md
error "bucket-key-not-found" {
  meaning   = "Object Storage cannot find the bucket's key, or may not read it (HTTP 400)."
  texts     = ["The Key CRN could not be found"]
  caused_by = ["ibm_iam_authorization_policy"]
  causes = [
    "The CRN is not that of an existing root key.",
    "No authorization lets cloud-object-storage read this key, or the one that exists is scoped to another instance, key or resource group.",
  ]
}

# IBM-Cloud/terraform-provider-ibm, the tests of ibm_cos_bucket; IBM/ibm-cos-sdk-python, issue 36
error "bucket-key-malformed" {
  meaning = "Object Storage was given something other than a key's whole CRN."
  texts   = ["Invalid ibm-sse-kp-customer-root-key-crn", "resource type is missing or the specified value is not valid. Supported value: key"]
  causes = [
    "kms_key_crn or key_protect holds a key ID, an instance's CRN or a part of a CRN. It needs the key's .crn.",
  ]
  next       = "kmscheck --var-file FILE"
  next_tells = "This checks the value that your variables give it."
}

# terraform-ibm-modules/terraform-ibm-cos, issue 200
error "bucket-key-region" {
  meaning = "A cross-region bucket cannot use a key from this region (HTTP 400)."
  texts   = ["KMS key CRN does not provide cross region support"]
  causes = [
    "A bucket in us needs a key in us-south, one in eu needs eu-de, and one in ap needs jp-tok.",
  ]
}

# IBM-Cloud/terraform-provider-ibm, issue 4936; terraform-ibm-modules/terraform-ibm-cos, issue 1120
error "bucket-kms-unsupported" {
  meaning = "Object Storage does not support this kind of KMS here."
  texts = [
    "Server Side Encryption with hs-crypto is not enabled",
    "Server Side Encryption with Key Protect Single Tenant is not enabled",
  ]
  causes = [
    "A bucket in jp-osa cannot use a Hyper Protect key.",
    "A backup vault or a cross-region bucket cannot use a Key Protect Dedicated key, and a backup vault no Hyper Protect key either.",
  ]
}

# IBM-Cloud/terraform-provider-ibm, issues 1177 and 4522; the error messages of VPC on Classic
error "volume_crn_invalid" {
  meaning = "VPC rejects a volume's key CRN, without saying why."
  texts = [
    "The CRN specified in the request is not valid",
    "volume_encryption_key_crn_invalid",
    "encryption key CRN specified in the request is not valid",
  ]
  types     = ["ibm_is_volume", "ibm_is_instance", "ibm_is_share", "ibm_is_snapshot", "ibm_is_image"]
  caused_by = ["ibm_iam_authorization_policy"]
  causes = [
    "The argument holds a key ID or an instance's CRN. It needs the .crn of a root key.",
    "No authorization lets server-protect (for a file share, is) read this key, or the one that exists is scoped to another instance, key or resource group.",
    "The authorization is new, and IAM has not yet spread it. Apply again, and have the resource wait for a time_sleep of 30 seconds after the policy.",
  ]
}

# The error messages of VPC on Classic
error "volume_encryption_key_not_authorized" {
  meaning   = "VPC may not read the volume's key."
  texts     = ["not authorized to access the provided volume encryption key"]
  caused_by = ["ibm_iam_authorization_policy"]
  causes = [
    "No authorization lets server-protect read this key, or the one that exists is scoped to another instance, key or resource group.",
    "The authorization is new, and IAM has not yet spread it. Apply again, and have the resource wait for a time_sleep of 30 seconds after the policy.",
  ]
}

# The error messages of VPC on Classic
error "volume_encryption_key_not_active" {
  meaning = "The volume's key is not active."
  texts   = ["volume encryption key specified in the request is not active"]
  causes = [
    "The key is disabled, expired or deleted.",
  ]
}

# IBM-Cloud/terraform-provider-ibm, issue 2771
error "database-key-not-found" {
  meaning   = "Cloud Databases cannot find the key, or may not read it (HTTP 400)."
  texts     = ["may not be authorized to access the KMS instance"]
  caused_by = ["ibm_iam_authorization_policy"]
  causes = [
    "No authorization lets this database's service read this key, or the one that exists is scoped to another instance, key or resource group.",
    "The authorization is new, and IAM has not yet spread it. Apply again, and have the resource wait for a time_sleep of 30 seconds after the policy.",
    "key_protect_key or backup_encryption_key_crn is not the CRN of an existing root key.",
    "A backup key also needs the role Authorization Delegator.",
  ]
}

# terraform-ibm-modules/terraform-ibm-icd-elasticsearch; IBM-Cloud/terraform-provider-ibm, issue 6941
error "database-authorization" {
  meaning   = "A Gen 2 database finds no authorization to the KMS that it accepts (HTTP 422)."
  texts     = ["Missing or misconfigured S2S Authorization Policy"]
  caused_by = ["ibm_iam_authorization_policy"]
  causes = [
    "The policy has source_resource_group_id, which Gen 2 databases are reported to refuse.",
    "No authorization lets this database's service read this key, or the one that exists is scoped to another instance, key or resource group.",
  ]
}

# IBM-Cloud/terraform-provider-ibm, issue 4520
error "instance-header-invalid" {
  meaning = "Key Protect was given something other than an instance's GUID (HTTP 400)."
  texts   = ["requires valid Bluemix-Instance Header"]
  causes = [
    "key_protect_id or instance_id holds the instance's .id, its .crn or its name. It needs .guid.",
  ]
  next       = "kmscheck --var-file FILE"
  next_tells = "This checks the value that your variables give it."
}

# ibm-cloud-docs/key-protect, error-messages.md; IBM-Cloud/terraform-provider-ibm, issue 5154
error "UNAUTHORIZED_ERR" {
  meaning = "Key Protect refuses the request (HTTP 401). It says the same for a missing role, the wrong endpoint and the wrong region."
  texts = [
    "Unauthorized: The user does not have access to the specified resource",
    "Unauthorized: Either the user does not have access to the specified resource",
  ]
  types = ["ibm_kms_", "ibm_kp_"]
  causes = [
    "The instance is private-only, and Terraform called its public endpoint. Set endpoint_type to private, and run inside IBM Cloud.",
    "An ibm_kp_key uses the provider's region, and the instance is in another.",
    "Terraform's identity lacks a service role on the instance. Creating a key needs Writer, and policies need Manager.",
  ]
}

# ibm-cloud-docs/key-protect, error-messages.md
error "KEY_ROOT_REQ_ERR" {
  meaning = "Key Protect was asked to wrap with a standard key."
  texts   = ["KEY_ROOT_REQ_REG_ERR", "action can only be completed with a root key"]
  causes = [
    "The key has standard_key = true. Services need a root key, which has to be a new key.",
  ]
}

# IBM/keyprotect-go-client, kp_test.go; IBM-Cloud/terraform-provider-ibm, data_source_ibm_kms_key.go
error "KEY_NOT_FOUND_ERR" {
  meaning = "Key Protect has no such key in that instance (HTTP 404)."
  texts   = ["No keys with name", "No keys in instance"]
  causes = [
    "The key is in another instance, or was deleted.",
    "A key's name or CRN stands where its ID is needed.",
    "A data source reads the key before it is created.",
  ]
}

# ibm-cloud-docs/key-protect, error-messages.md
error "KEY_ACTION_INVALID_STATE_ERR" {
  meaning = "The key is disabled, expired or deleted."
  texts = [
    "KEY_INVALID_STATE_ERR",
    "KEY_EXPIRED_ERR",
    "KEY_DELETED_ERR",
    "Key is not in a valid state",
    "because the key is expired",
    "Key has already been deleted",
  ]
  types = ["ibm_"]
  causes = [
    "The key was disabled: enable it.",
    "Its expiration date has passed, which cannot be undone.",
    "It was deleted, and can be restored for 30 days.",
  ]
}

# IBM-Cloud/terraform-provider-ibm, the tests of ibm_kms_key_rings
error "KEY_RING_NOT_FOUND_ERR" {
  meaning = "Key Protect has no such key ring in that instance."
  causes = [
    "key_ring_id names the ring as text, so Terraform made the key first. Refer to the ring's .key_ring_id.",
    "key_ring_id holds the ring's .id, which is not its name.",
    "Nothing creates the ring.",
  ]
}

# ibm-cloud-docs/key-protect, error-messages.md
error "KEY_CREATE_IMPORT_ACCESS_ERR" {
  meaning   = "A policy of the instance forbids creating or importing this kind of key (HTTP 409)."
  texts     = ["KeyCreateImportAccess instance policy does not allow this action"]
  caused_by = ["ibm_kms_instance_policies"]
  causes = [
    "The instance's key_create_import_access policy does not allow root keys, standard keys or imports, or demands an import token.",
  ]
  next       = "ibmcloud kp instance policies --instance-id GUID"
  next_tells = "This lists the instance's policies."
}

# ibm-cloud-docs/key-protect, error-messages.md
error "PROTECTED_RESOURCE_ERR" {
  meaning = "Key Protect refuses to delete a key that still protects resources (HTTP 409). Deleting it would make their data unreadable."
  texts = [
    "PREV_KEY_DEL_ERR",
    "Key is protecting one or more cloud resources",
    "key has one or more associated resources",
    "protecting a cloud resource that has a retention policy",
  ]
  causes = [
    "A changed argument of the key, such as key_name, makes Terraform replace it. Change that back.",
    "A resource in another root still uses the key, or a deleted one is waiting to be reclaimed.",
    "The authorization was destroyed before the resource, which could then not release the key.",
  ]
  next       = "terraform plan -out=tfplan && terraform show -json tfplan | kmscheck --plan -"
  next_tells = "This names what still uses the key."
}

# ibm-cloud-docs/key-protect, error-messages.md
error "AUTHORIZATIONS_NOT_MET" {
  meaning = "Key Protect refuses to delete a key under dual authorization until a second user agrees (HTTP 409)."
  texts = [
    "Number of authorizations required to delete is not met",
    "failed the dual authorization request",
  ]
  causes = [
    "A changed argument of the key makes Terraform replace it. Change that back.",
    "If the key is meant to go, another user must first set it for deletion.",
  ]
  next       = "terraform plan -out=tfplan && terraform show -json tfplan | kmscheck --plan -"
  next_tells = "This says what the deletion would affect."
}

# ibm-cloud-docs/key-protect, provision.md
error "instance-has-keys" {
  meaning = "Key Protect refuses to delete an instance that still holds keys (HTTP 409)."
  texts   = ["Remove all keys before de-provisioning"]
  causes = [
    "A changed argument of the instance makes Terraform replace it. Change that back.",
    "Another root, or somebody in the console, made keys in it. Find out what they protect before you delete them.",
  ]
  next       = "terraform plan -out=tfplan && terraform show -json tfplan | kmscheck --plan -"
  next_tells = "With IC_API_KEY set, this names the keys that remain."
}

# IBM-Cloud/terraform-provider-ibm, issues 2575 and 6510. IAM has worded the message in two ways.
error "policy_conflict_error" {
  meaning   = "IAM already has an authorization with the same source and target (HTTP 409)."
  texts     = ["policy with identical attributes already exists", "policy with identical attributes and roles already exists"]
  types     = ["ibm_iam_authorization_policy"]
  caused_by = ["ibm_iam_authorization_policy"]
  causes = [
    "A module creates the same policy. Most of IBM's have an input such as skip_iam_authorization_policy.",
    "Another root, or somebody in the console, made it. Import it or leave yours out. Do not delete it: other resources may need it to read their keys.",
  ]
  next       = "ibmcloud iam authorization-policies"
  next_tells = "This lists the account's authorizations."
}

# IBM-Cloud/terraform-provider-ibm, ibm/flex/structures.go and issue 6241
error "RoleDoesnotExist" {
  meaning = "The provider finds no role of that name for the policy's source and target."
  texts   = ["was not found. Valid roles are"]
  types   = ["ibm_iam_authorization_policy"]
  causes = [
    "Roles go by their display names: write \"Authorization Delegator\" with its space.",
    "If the valid roles are NONE, source_service_name or target_service_name is misspelled. Key Protect is kms, and Hyper Protect is hs-crypto.",
  ]
  next       = "ibmcloud iam roles --service kms"
  next_tells = "This lists the roles' names."
}

# IBM-Cloud/terraform-provider-ibm, issues 3426 and 3611; IBM-Cloud/ibm-cloud-cli-sdk, for the codes
error "token-expired" {
  meaning = "Terraform's IAM token is no longer valid. A token lasts an hour at most, and a cluster can take longer."
  texts   = ["BXNIM0407E", "BXNIM0408E", "token is expired", "token expired"]
  types   = ["ibm_"]
  causes = [
    "Terraform was given IC_IAM_TOKEN, which it cannot renew. Give it IC_API_KEY.",
    "A token from ibm_iam_auth_token was read at plan, and used much later.",
  ]
  next       = "terraform plan"
  next_tells = "With new credentials, this shows what is left. Look for tainted resources, which apply would replace."
}
