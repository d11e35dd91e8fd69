newest = "2.12.0"

changes = {
  encryption_switch     = "1.0.0"
  hyper_protect_backups = "1.8.3"
  ibm_owned_switch      = "1.16.0"
  key_scoped_policy     = "1.16.0"
  delegator_role        = "2.2.49"
}

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-redis", BLOCK = "redis_database" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-redis", BLOCK = "redis" }
}
