newest = "3.15.11"

changes = {
  encryption_switch     = "2.0.0"
  hyper_protect_backups = "2.10.7"
  ibm_owned_switch      = "2.13.0"
  key_scoped_policy     = "2.13.0"
  awaits_backup_policy  = "2.17.0"
  delegator_role        = "3.4.21"
}

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-mongodb", BLOCK = "mongodb" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud", "profiles/fscloud"]
  words   = { MODULE = "icd-mongodb", BLOCK = "mongodb" }
}
