newest = "1.7.0"

module "landing-zone-vsi-autoscale" {
  folders = ["."]
}
