newest = "2.15.4"

changes = {
  encryption_switch     = "1.0.0"
  hyper_protect_backups = "1.10.8"
  ibm_owned_switch      = "1.13.0"
  key_scoped_policy     = "1.13.0"
  awaits_backup_policy  = "1.16.0"
  delegator_role        = "2.3.22"
  gen2                  = "2.15.0"
}

module "icd" {
  folders = ["."]
  words   = { SERVICE = "messages-for-rabbitmq", BLOCK = "rabbitmq_database" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-rabbitmq", BLOCK = "rabbitmq_database" }
}
