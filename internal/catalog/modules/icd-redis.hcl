commit = "6a96b9f"

module "icd" {
  folders = ["."]
  words   = { SERVICE = "databases-for-redis", BLOCK = "redis_database", KNOWS_GEN2 = "false" }
}

module "icd-fscloud" {
  folders = ["modules/fscloud"]
  words   = { MODULE = "icd-redis", BLOCK = "redis" }
}
