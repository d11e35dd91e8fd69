describes {
  name    = "icd-elasticsearch-fscloud"
  sources = ["icd-elasticsearch//modules/fscloud"]
  cite    = "terraform-ibm-modules/terraform-ibm-icd-elasticsearch at 51a2302: modules/fscloud"
  words   = { MODULE = "icd-elasticsearch", BLOCK = "elasticsearch" }
}

describes {
  name    = "icd-mongodb-fscloud"
  sources = ["icd-mongodb//modules/fscloud", "icd-mongodb//profiles/fscloud"]
  cite    = "terraform-ibm-modules/terraform-ibm-icd-mongodb at 4e553ce: modules/fscloud"
  words   = { MODULE = "icd-mongodb", BLOCK = "mongodb" }
}

describes {
  name    = "icd-mysql-fscloud"
  sources = ["icd-mysql//modules/fscloud"]
  cite    = "terraform-ibm-modules/terraform-ibm-icd-mysql at beb613d: modules/fscloud"
  words   = { MODULE = "icd-mysql", BLOCK = "mysql_db" }
}

describes {
  name    = "icd-postgresql-fscloud"
  sources = ["icd-postgresql//modules/fscloud", "icd-postgresql//profiles/fscloud"]
  cite    = "terraform-ibm-modules/terraform-ibm-icd-postgresql at b8a495d: modules/fscloud"
  words   = { MODULE = "icd-postgresql", BLOCK = "postgresql_db" }
}

describes {
  name    = "icd-rabbitmq-fscloud"
  sources = ["icd-rabbitmq//modules/fscloud"]
  cite    = "terraform-ibm-modules/terraform-ibm-icd-rabbitmq at 4888b3a: modules/fscloud"
  words   = { MODULE = "icd-rabbitmq", BLOCK = "rabbitmq_database" }
}

describes {
  name    = "icd-redis-fscloud"
  sources = ["icd-redis//modules/fscloud"]
  cite    = "terraform-ibm-modules/terraform-ibm-icd-redis at 6a96b9f: modules/fscloud"
  words   = { MODULE = "icd-redis", BLOCK = "redis" }
}

variable "name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = "us-south" }
variable "plan" { default = "standard" }
variable "kms_key_crn" { default = null }
variable "backup_encryption_key_crn" { default = null }
variable "use_ibm_owned_encryption_key" { default = false }
variable "use_default_backup_encryption_key" { default = false }
variable "use_same_kms_key_for_backups" { default = true }
variable "skip_iam_authorization_policy" { default = false }
variable "existing_kms_instance_guid" { default = null }
variable "key_protect_key_crn" { default = null }

module "BLOCK" {
  source = "terraform-ibm-modules/MODULE/ibm"

  name                              = var.name
  resource_group_id                 = var.resource_group_id
  region                            = var.region
  plan                              = var.plan
  kms_key_crn                       = var.kms_key_crn
  backup_encryption_key_crn         = var.backup_encryption_key_crn
  use_ibm_owned_encryption_key      = var.use_ibm_owned_encryption_key
  use_default_backup_encryption_key = var.use_default_backup_encryption_key
  use_same_kms_key_for_backups      = var.use_same_kms_key_for_backups
  skip_iam_authorization_policy     = var.skip_iam_authorization_policy
  existing_kms_instance_guid        = var.existing_kms_instance_guid
  key_protect_key_crn               = var.key_protect_key_crn
}

output "id" { value = module.BLOCK.id }
output "crn" { value = module.BLOCK.crn }
output "guid" { value = module.BLOCK.guid }
