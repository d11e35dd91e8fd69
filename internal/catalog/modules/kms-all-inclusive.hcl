commit = "c90c5d2"

module "kms-all-inclusive" {
  folders = ["."]
}
