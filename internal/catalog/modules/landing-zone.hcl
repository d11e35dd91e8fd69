newest = "8.21.0"

changes = {
  awaits_policies     = "3.2.1"
  cluster_policy      = "5.11.1"
  key_scoped_policies = "7.0.0"
}

module "landing-zone" {
  folders = ["."]
}
