commit = "7b15c79"

module "kms-key-ring" {
  folders = ["."]
}
