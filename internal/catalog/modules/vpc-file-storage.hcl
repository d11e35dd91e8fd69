newest = "1.0.1"

module "vpc-file-storage" {
  folders = ["."]
}

module "vpc-file-storage-replica" {
  folders = ["modules/replica"]
}

module "vpc-file-storage-share" {
  folders = ["modules/snapshot_restore"]
  words   = { BLOCK = "restored_file_storage" }
}

module "vpc-file-storage-share" {
  folders = ["modules/standard"]
  words   = { BLOCK = "share" }
}
