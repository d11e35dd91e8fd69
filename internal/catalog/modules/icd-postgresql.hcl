newest = "4.12.7"

changes = {
  encryption_switch     = "3.0.0"
  hyper_protect_backups = "3.14.3"
  ibm_owned_switch      = "3.20.0"
  key_scoped_policy     = "3.20.0"
  delegator_role        = "4.2.30"
}

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-postgresql", BLOCK = "postgresql_db" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud", "profiles/fscloud"]
  words   = { MODULE = "icd-postgresql", BLOCK = "postgresql_db" }
}
