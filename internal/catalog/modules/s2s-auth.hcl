newest = "2.1.2"

module "s2s-auth" {
  folders = ["."]
}
