newest = "10.17.7"

changes = {
  makes_key                   = "3.0.0"
  policy_only_for_own_kms     = "3.2.1"
  makes_no_key                = "5.0.0"
  policy_names_guid           = "5.3.2"
  hyper_protect_policy        = "5.11.0"
  fscloud_awaits_policies     = "6.3.1"
  policy_with_bucket          = "6.6.2"
  buckets_may_skip_policy     = "7.1.0"
  buckets_own_policies        = "8.2.7"
  buckets_await_policies      = "8.2.11"
  key_scoped_policy           = "8.14.0"
  buckets_key_scoped_policies = "8.14.1"
  buckets_ignore_kms_guid     = "10.11.0"
}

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
