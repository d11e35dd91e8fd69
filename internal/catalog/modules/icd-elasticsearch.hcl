commit = "51a2302"

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-elasticsearch", BLOCK = "elasticsearch", KNOWS_GEN2 = "true" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-elasticsearch", BLOCK = "elasticsearch" }
}
