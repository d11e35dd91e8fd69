newest = "3.90.4"

module "base-vpc-cluster" {
  folders = ["."]
  words   = { REPOSITORY = "base-ocp-vpc", BLOCK = "cluster", UPGRADE = "enable_openshift_version_upgrade", KEY_ON_CLUSTER = "true" }
}

module "base-ocp-vpc-fscloud" {
  folders = ["modules/fscloud"]
}

module "base-vpc-worker-pool" {
  folders = ["modules/worker-pool"]
}
