commit = "021cb7b"

module "s2s-auth" {
  folders = ["."]
}
