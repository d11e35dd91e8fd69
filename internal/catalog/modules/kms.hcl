newest = "1.1.3"

module "kms" {
  folders = ["modules/key-protect"]
}
