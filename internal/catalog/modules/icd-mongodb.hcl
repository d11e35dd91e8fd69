commit = "4e553ce"

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-mongodb", BLOCK = "mongodb", KNOWS_GEN2 = "false" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud", "profiles/fscloud"]
  words   = { MODULE = "icd-mongodb", BLOCK = "mongodb" }
}
