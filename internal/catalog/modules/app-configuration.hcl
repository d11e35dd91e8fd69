commit = "229484c"

module "app-configuration" {
  folders = ["."]
}
