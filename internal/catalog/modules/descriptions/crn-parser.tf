variable "crn" { default = null }

data "kmscheck_crn" "this" {
  text = var.crn
}

locals {
  # Other descriptions call this one with a key that may be null.
  segments = try(split(":", data.kmscheck_crn.this.crn), [])

  ctype            = try(local.segments[3], "")
  service_name     = try(local.segments[4], "")
  region           = try(local.segments[5], "")
  scope            = try(local.segments[6], "")
  service_instance = try(local.segments[7], "")
  resource_type    = try(local.segments[8], "")
  resource         = try(local.segments[9], "")

  owner = split("/", local.scope)
}

output "ctype" { value = local.ctype == "" ? null : local.ctype }
output "service_name" { value = local.service_name == "" ? null : local.service_name }
output "region" { value = local.region == "" ? null : local.region }
output "scope" { value = local.scope == "" ? null : local.scope }
output "service_instance" { value = local.service_instance == "" ? null : local.service_instance }
output "resource_type" { value = local.resource_type == "" ? null : local.resource_type }
output "resource" { value = local.resource == "" ? null : local.resource }
output "account_id" { value = local.owner[0] == "a" ? try(local.owner[1], null) : null }
