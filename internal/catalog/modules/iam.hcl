newest = "1.2.3"

module "iam-service-authorization" {
  folders = ["modules/service-authorization"]
}
