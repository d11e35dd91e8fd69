commit = "4888b3a"

module "icd" {
  folders = ["."]
  words   = { SERVICE = "messages-for-rabbitmq", BLOCK = "rabbitmq_database", KNOWS_GEN2 = "false" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-rabbitmq", BLOCK = "rabbitmq_database" }
}
