newest = "1.16.8"

module "watsonx-data" {
  folders = ["."]
}
