renamed_to = "kms-key"
