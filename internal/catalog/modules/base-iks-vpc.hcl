# Read at commit e1a1072, whose release is not known.

module "base-vpc-cluster" {
  folders = ["."]
  words   = { REPOSITORY = "base-iks-vpc", BLOCK = "iks_cluster", UPGRADE = "enable_kube_version_upgrade", KEY_ON_CLUSTER = "false" }
}

module "base-vpc-worker-pool" {
  folders = ["modules/worker-pool"]
}
