newest = "6.6.0"

changes = {
  makes_policy          = "2.3.0"
  policy_needs_switch   = "2.3.1"
  group_scoped_policy   = "2.4.1"
  group_scope_removed   = "2.4.3"
  key_protect_policy    = "2.9.0"
  volumes_have_own_keys = "4.2.0"
  key_scoped_policy     = "5.1.0"
}

module "landing-zone-vsi" {
  folders = ["."]
}

module "landing-zone-vsi-fscloud" {
  folders = ["modules/fscloud", "profiles/fscloud"]
}
