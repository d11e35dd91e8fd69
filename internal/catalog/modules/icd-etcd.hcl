newest = "1.11.6"

changes = {
  encryption_switch     = "1.0.0"
  hyper_protect_backups = "1.9.8"
  ibm_owned_switch      = "1.11.0"
  key_scoped_policy     = "1.11.0"
  awaits_backup_policy  = "1.11.1"
}

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-etcd", BLOCK = "etcd_db" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-etcd", BLOCK = "etcd_db" }
}
