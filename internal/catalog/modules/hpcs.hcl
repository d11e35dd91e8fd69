newest = "1.9.0"

module "hpcs" {
  folders = ["."]
}

module "hpcs-fscloud" {
  folders = ["modules/fscloud"]
}
