terraform {
  backend "s3" {
    bucket = "platform-state"
    key    = "security"
  }
}

variable "region" { type = string }

variable "exportable_backups" {
  type    = bool
  default = false
}

resource "ibm_resource_instance" "kms" {
  name     = "platform-keys"
  service  = "kms"
  plan     = "tiered-pricing"
  location = var.region
}

resource "ibm_kms_key" "root" {
  instance_id = ibm_resource_instance.kms.guid
  key_name    = "root"
}

resource "ibm_kms_key" "backups" {
  instance_id  = ibm_resource_instance.kms.guid
  key_name     = "backups"
  standard_key = var.exportable_backups
}

resource "ibm_iam_authorization_policy" "clusters" {
  source_service_name         = "containers-kubernetes"
  target_service_name         = "kms"
  target_resource_instance_id = ibm_resource_instance.kms.guid
  roles                       = ["Reader", "Authorization Delegator"]
}

resource "ibm_iam_authorization_policy" "volumes" {
  source_service_name         = "server-protect"
  target_service_name         = "kms"
  target_resource_instance_id = ibm_resource_instance.kms.guid
  roles                       = ["Reader"]
}

output "kms_guid" { value = ibm_resource_instance.kms.guid }
output "root_key_id" { value = ibm_kms_key.root.key_id }
output "root_key_crn" { value = ibm_kms_key.root.crn }
output "worker_key_id" { value = ibm_kms_key.root.id }
output "backup_key_crn" { value = ibm_kms_key.backups.crn }
