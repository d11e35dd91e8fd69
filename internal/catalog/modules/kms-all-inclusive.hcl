newest = "5.6.2"

changes = {
  restricts_network = "4.6.0"
}

module "kms-all-inclusive" {
  folders = ["."]
}
