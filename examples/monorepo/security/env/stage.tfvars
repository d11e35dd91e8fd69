region             = "eu-de"
exportable_backups = true
