newest = "1.4.26"

module "kms-key" {
  folders = ["."]
}
