variable "service_name" { default = null }
variable "resource_group_id" { default = null }
variable "plan" { default = null }
variable "location" { default = null }
variable "kms_instance" { default = null }
variable "disk_encryption_key" { default = null }
variable "backup_encryption_key" { default = null }

# The names in 1.0.
variable "key_protect_instance" { default = null }
variable "key_protect_key" { default = null }
variable "backup_encryption_key_crn" { default = null }

resource "ibm_database" "BLOCK" {
  name                      = var.service_name
  resource_group_id         = var.resource_group_id
  service                   = "SERVICE"
  plan                      = var.plan
  location                  = var.location
  key_protect_instance      = var.key_protect_instance != null ? var.key_protect_instance : var.kms_instance
  key_protect_key           = var.key_protect_key != null ? var.key_protect_key : var.disk_encryption_key
  backup_encryption_key_crn = var.backup_encryption_key_crn != null ? var.backup_encryption_key_crn : var.backup_encryption_key
}

output "OUTPUT" { value = ibm_database.BLOCK }
