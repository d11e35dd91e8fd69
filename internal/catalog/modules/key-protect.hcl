commit = "b7a8ae2"

module "key-protect" {
  folders = ["."]
}
