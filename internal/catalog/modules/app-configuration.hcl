newest = "1.18.11"

module "app-configuration" {
  folders = ["."]
}
