newest = "1.7.0"

module "vpc-instance" {
  folders = ["modules/instance"]
}

module "vpc-volume" {
  folders = ["modules/volume"]
}
