zone          = "eu-de-1"
legacy_key_id = null
