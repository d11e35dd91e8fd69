renamed_to = "kms-key-ring"
