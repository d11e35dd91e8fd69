commit = "5af92c4"

module "landing-zone-vsi" {
  folders = ["."]
}

module "landing-zone-vsi-fscloud" {
  folders = ["modules/fscloud", "profiles/fscloud"]
}
