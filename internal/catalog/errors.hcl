# Errors that IBM Cloud gives for wrong wiring. Each rule names those that it anticipates.

error "Ef7d5" {
  meaning = "Kubernetes Service could not look up the KMS instance (HTTP 503). The message says to try again later, which cannot help if kms_config.instance_id holds a CRN: it needs the GUID."
}

error "E94ef" {
  meaning = "Kubernetes Service finds the instance, the root key or the endpoint invalid (HTTP 400). The usual cause is a key's .id, which is a CRN, in kms_config.crk_id: it needs .key_id."
}

error "E09c0" {
  meaning = "Kubernetes Service has no authorization to the KMS that it can delegate (HTTP 401)."
}

error "volume_crn_invalid" {
  meaning = "VPC rejects a volume's key CRN, without saying why."
}

error "KEY_ROOT_REQ_ERR" {
  meaning = "Key Protect was asked to wrap with a standard key."
}

error "KEY_NOT_FOUND_ERR" {
  meaning = "Key Protect has no such key in that instance (HTTP 404)."
}
