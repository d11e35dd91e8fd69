renamed_to = "kms-all-inclusive"
