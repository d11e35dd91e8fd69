commit = "b8a495d"

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-postgresql", BLOCK = "postgresql_db", KNOWS_GEN2 = "false" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud", "profiles/fscloud"]
  words   = { MODULE = "icd-postgresql", BLOCK = "postgresql_db" }
}
