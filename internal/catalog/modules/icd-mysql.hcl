commit = "beb613d"

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-mysql", BLOCK = "mysql_db", KNOWS_GEN2 = "false" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-mysql", BLOCK = "mysql_db" }
}
