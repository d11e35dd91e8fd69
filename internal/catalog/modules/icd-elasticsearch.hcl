newest = "2.16.1"

changes = {
  encryption_switch     = "1.0.0"
  hyper_protect_backups = "1.13.2"
  key_scoped_policy     = "1.22.0"
  awaits_backup_policy  = "1.24.0"
  ibm_owned_switch      = "1.25.0"
  delegator_role        = "2.4.6"
  gen2                  = "2.15.0"
}

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-elasticsearch", BLOCK = "elasticsearch" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-elasticsearch", BLOCK = "elasticsearch" }
}
