newest = "2.17.11"

module "watsonx-ai" {
  folders = ["."]
}

module "watsonx-ai-storage-delegation" {
  folders = ["modules/storage_delegation"]
}
