commit = "5ef89b7"

module "cos" {
  folders = ["."]
}

module "cos-backup-vault" {
  folders = ["modules/backup_vault"]
}

# Version 1 only.
module "cos-v1-bucket" {
  folders = ["modules/bucket"]
}

module "cos-buckets" {
  folders = ["modules/buckets"]
}

module "cos-fscloud" {
  folders = ["modules/fscloud", "profiles/fscloud"]
}

# Version 1 only.
module "cos-v1-instance" {
  folders = ["modules/instance"]
}
