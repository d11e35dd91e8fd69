package rules

// ErrorCode describes an error of IBM Cloud that a rule anticipates.
type ErrorCode struct {
	Code    string
	Meaning string
	Rules   []string
}

// ErrorCodes lists the errors of IBM Cloud that the rules anticipate.
func ErrorCodes() []ErrorCode {
	return []ErrorCode{
		{
			"Ef7d5",
			"Kubernetes Service could not look up the KMS instance (HTTP 503). The message says to try again later, " +
				"which cannot help if kms_config.instance_id holds a CRN: it needs the GUID.",
			[]string{"wrong-instance-id", "not-a-kms", "instance-not-found"},
		},
		{
			"E94ef",
			"Kubernetes Service finds the instance, the root key or the endpoint invalid (HTTP 400). " +
				"The usual cause is a key's .id, which is a CRN, in kms_config.crk_id: it needs .key_id.",
			[]string{"wrong-key-id", "not-a-root-key", "key-in-other-instance", "endpoint-mismatch", "key-not-found"},
		},
		{
			"E09c0",
			"Kubernetes Service has no authorization to the KMS that it can delegate (HTTP 401).",
			[]string{"missing-authorization", "authorization-order"},
		},
		{
			"volume_crn_invalid",
			"VPC rejects a volume's key CRN, without saying why.",
			[]string{"wrong-key-crn", "not-a-root-key", "missing-authorization"},
		},
		{"KEY_ROOT_REQ_ERR", "Key Protect was asked to wrap with a standard key.", []string{"not-a-root-key"}},
		{"KEY_NOT_FOUND_ERR", "Key Protect has no such key in that instance (HTTP 404).", []string{"key-not-found", "key-in-other-instance"}},
	}
}
