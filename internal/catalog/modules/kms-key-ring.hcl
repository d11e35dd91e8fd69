newest = "2.7.0"

module "kms-key-ring" {
  folders = ["."]
}
