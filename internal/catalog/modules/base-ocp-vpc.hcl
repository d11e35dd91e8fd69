commit = "bbc3b8e"

module "base-ocp-vpc" {
  folders = ["."]
}

module "base-ocp-vpc-fscloud" {
  folders = ["modules/fscloud"]
}

module "base-ocp-vpc-worker-pool" {
  folders = ["modules/worker-pool"]
}
