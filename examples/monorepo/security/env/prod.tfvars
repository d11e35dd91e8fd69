region             = "eu-de"
exportable_backups = false
