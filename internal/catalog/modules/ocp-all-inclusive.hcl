newest = "4.8.3"

module "ocp-all-inclusive" {
  folders = ["."]
}
