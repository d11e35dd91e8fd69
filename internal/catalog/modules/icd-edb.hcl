newest = "1.10.1"

changes = {
  encryption_switch     = "1.0.0"
  hyper_protect_backups = "1.7.7"
  ibm_owned_switch      = "1.9.0"
  key_scoped_policy     = "1.9.0"
}

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-enterprisedb", BLOCK = "enterprise_db" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-edb", BLOCK = "enterprise_db" }
}
