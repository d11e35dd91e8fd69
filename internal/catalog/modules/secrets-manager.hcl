newest = "2.15.14"

changes = {
  own_skip_for_kms  = "1.1.0"
  key_scoped_policy = "1.26.0"
}

module "secrets-manager" {
  folders = ["."]
}

module "secrets-manager-fscloud" {
  folders = ["modules/fscloud"]
}
