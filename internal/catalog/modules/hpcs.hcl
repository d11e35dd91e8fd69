commit = "0787eab"

module "hpcs" {
  folders = ["."]
}

module "hpcs-fscloud" {
  folders = ["modules/fscloud"]
}
