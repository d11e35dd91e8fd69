newest = "2.13.6"

changes = {
  sets_policies              = "2.2.0"
  restricts_network          = "2.5.1"
  private_means_private_only = "2.5.3"
}

module "key-protect" {
  folders = ["."]
}
