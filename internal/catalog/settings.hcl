# The settings of the KMS resources themselves. Only limits that terraform plan lets pass are
# here. Citations are as in consumers.hcl. Type Settings in settings.go explains the fields.

settings {
  types = [
    "ibm_kms_key", "ibm_kms_key_with_policy_overrides", "ibm_kms_key_alias", "ibm_kms_key_policies", "ibm_kms_key_rings",
    "ibm_kms_instance_policies", "ibm_kms_kmip_adapter", "ibm_kms_kmip_client_cert",
    "data.ibm_kms_key", "data.ibm_kms_keys", "data.ibm_kms_key_policies", "data.ibm_kms_key_rings",
    "data.ibm_kms_kmip_adapter", "data.ibm_kms_kmip_adapters", "data.ibm_kms_kmip_client_cert",
    "data.ibm_kms_kmip_client_certs", "data.ibm_kms_kmip_object", "data.ibm_kms_kmip_objects",
  ]
  cite = "kms/resource_ibm_kms_key.go; key-protect/provision.md"

  calls_instance = true
  endpoint_type  = "endpoint_type"
}

settings {
  types = ["data.ibm_kms_instance_policies"]
  cite  = "kms/data_source_ibm_kms_instance_policies.go"

  calls_instance = true
}

settings {
  types = ["ibm_kms_key", "ibm_kms_key_with_policy_overrides", "ibm_kp_key"]
  cite  = "key-protect/create-root-keys.md"

  kind = ["payload", "standard_key", "encrypted_nonce"]

  limit "key_name" {
    because = "is longer than 90 characters"
    longest = 90
    advice  = "shorten the name"
  }
  # The manual gives the two lower bounds, but names no error for them.
  limit "key_name" {
    because  = "is shorter than 2 characters"
    shortest = 2
    severity = "notice"
    effect   = "probably, apply fails: the service refuses the name"
    advice   = "give a new key a longer name; renaming a key that exists destroys it"
  }
}

settings {
  types = ["ibm_kms_key", "ibm_kms_key_with_policy_overrides"]
  cite  = "kms/resource_ibm_kms_key.go; key-protect/create-root-keys.md"

  may_be_empty = ["description", "expiration_date"]

  limit "description" {
    because = "is longer than 240 characters"
    longest = 240
    advice  = "shorten the description"
  }
  limit "description" {
    because  = "is shorter than 2 characters"
    shortest = 2
    severity = "notice"
    effect   = "probably, apply fails: the service refuses the description"
    advice   = "give a new key a longer description; changing that of a key that exists destroys it"
  }
  limit "expiration_date" {
    because   = "is not a date and time in RFC 3339"
    timestamp = true
    effect    = "apply fails: the provider cannot read the date"
    advice    = "write it like 2031-01-01T00:00:00Z"
  }
}

settings {
  types = ["ibm_kms_key_with_policy_overrides"]
  cite  = "kms/resource_ibm_kms_key_with_policy_overrides.go:73"

  replaced_by = { endpoint_type = "" }
}

settings {
  types = ["ibm_kms_key_alias"]
  cite  = "key-protect/create-key-alias.md"

  limit "alias" {
    because    = "may hold only letters, digits, dashes and underscores"
    characters = "a-zA-Z0-9_-"
    advice     = "leave out the other characters"
  }
  limit "alias" {
    because  = "must have from 2 to 90 characters"
    shortest = 2
    longest  = 90
    advice   = "choose an alias of that length"
  }
  limit "alias" {
    because = "is a word that the service reserves"
    refused = "allowed_ip|keys?|metadata|policy|policies|registrations?|rings?|rotate|wrap|unwrap|rewrap|versions?"
    advice  = "choose another alias"
  }
  limit "alias" {
    because = "may not be a version 4 UUID"
    refused = "[[:xdigit:]]{8}-[[:xdigit:]]{4}-4[[:xdigit:]]{3}-[89abAB][[:xdigit:]]{3}-[[:xdigit:]]{12}"
    advice  = "choose another alias"
  }
  limit "alias" {
    because = "is the same as that of another alias in the instance"
    at_most = 1
    per     = "value"
    advice  = "choose another alias"
  }
  limit "alias" {
    because = "is one of more than 5 aliases of one key"
    at_most = 5
    per     = "key"
    advice  = "give the key fewer aliases"
  }
  limit "alias" {
    because = "is one of more than 1,000 aliases in one instance"
    at_most = 1000
    per     = "instance"
    advice  = "create fewer aliases, or use another instance for new keys"
  }
}

settings {
  types = ["ibm_kms_key_rings"]
  cite  = "key-protect/key-rings.md"

  makes_ring = "key_ring_id"

  limit "key_ring_id" {
    because = "names one of more than 50 key rings in one instance"
    at_most = 50
    per     = "instance"
    advice  = "create fewer rings, or use another instance for new keys"
  }
}

settings {
  types = ["ibm_kms_instance_policies"]
  cite  = "kms/resource_ibm_kms_instance_policies.go; key-protect/settings-key-create-import-access.md, error-messages.md"

  forbids "creating a root key" {
    when    = { "key_create_import_access.enabled" = "true", "key_create_import_access.create_root_key" = "false" }
    with    = []
    without = ["payload", "standard_key"]
  }
  forbids "creating a standard key" {
    when    = { "key_create_import_access.enabled" = "true", "key_create_import_access.create_standard_key" = "false" }
    with    = ["standard_key"]
    without = ["payload"]
  }
  forbids "importing a root key" {
    when    = { "key_create_import_access.enabled" = "true", "key_create_import_access.import_root_key" = "false" }
    with    = ["payload"]
    without = ["standard_key", "encrypted_nonce"]
  }
  forbids "importing a standard key" {
    when    = { "key_create_import_access.enabled" = "true", "key_create_import_access.import_standard_key" = "false" }
    with    = ["payload", "standard_key"]
    without = ["encrypted_nonce"]
  }
  forbids "importing a key without an import token" {
    when    = { "key_create_import_access.enabled" = "true", "key_create_import_access.enforce_token" = "true" }
    with    = ["payload"]
    without = ["encrypted_nonce"]
  }
}

settings {
  types    = ["ibm_resource_instance"]
  cite     = "resourcecontroller/resource_ibm_resource_instance.go; key-protect/provision.md; provider issues 2599, 5079"
  services = "kms"

  limit "service_endpoints" {
    because  = "is not how Key Protect takes its network limit"
    refused  = ".+"
    severity = "warning"
    effect   = "the setting limits no traffic, and an update of the instance may fail with \"Allowed Network parameter must be set\""
    advice   = "leave it out, and write parameters = { allowed_network = \"private-only\" }, or \"public-and-private\""
  }
}

settings {
  types    = ["ibm_resource_instance"]
  cite     = "key-protect/provision-ded-instance.md"
  services = "kms"
  plans    = "dedicated"

  limit "parameters.allowed_network" {
    because  = "is not supported by Key Protect Dedicated"
    refused  = "private-only"
    severity = "warning"
    effect   = "the service refuses the setting, or it limits no traffic"
    advice   = "leave it out"
  }
}
