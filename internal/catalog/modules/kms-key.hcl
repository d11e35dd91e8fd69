commit = "1c8cdcd"

module "kms-key" {
  folders = ["."]
}
