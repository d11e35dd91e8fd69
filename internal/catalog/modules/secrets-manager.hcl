commit = "b7c8597"

module "secrets-manager" {
  folders = ["."]
}

module "secrets-manager-fscloud" {
  folders = ["modules/fscloud"]
}
