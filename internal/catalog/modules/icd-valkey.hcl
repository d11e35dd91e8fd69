newest = "1.1.3"

module "icd-valkey" {
  folders = ["."]
  words   = { SERVICE = "databases-for-valkey" }
}
