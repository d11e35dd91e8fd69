newest = "1.6.1"

module "resource-group" {
  folders = ["."]
}
