newest = "2.12.1"

changes = {
  encryption_switch     = "1.0.0"
  hyper_protect_backups = "1.2.11"
  ibm_owned_switch      = "1.4.0"
  key_scoped_policy     = "1.4.0"
  delegator_role        = "2.1.34"
  gen2                  = "2.12.0"
}

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-mysql", BLOCK = "mysql_db" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-mysql", BLOCK = "mysql_db" }
}
