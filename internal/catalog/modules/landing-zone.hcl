commit = "d3ff2e6"

module "landing-zone" {
  folders = ["."]
}
