describes {
  name    = "database-elasticsearch"
  sources = ["database//modules/elasticsearch"]
  cite    = "terraform-ibm-modules/terraform-ibm-database at 3efb360: modules/elasticsearch"
  words   = { SERVICE = "databases-for-elasticsearch", BLOCK = "elasticsearch", OUTPUT = "elasticsearch" }
}

describes {
  name    = "database-etcd"
  sources = ["database//modules/etcd"]
  cite    = "terraform-ibm-modules/terraform-ibm-database at 3efb360: modules/etcd"
  words   = { SERVICE = "databases-for-etcd", BLOCK = "etcd", OUTPUT = "etcd" }
}

describes {
  name    = "database-mongo"
  sources = ["database//modules/mongo"]
  cite    = "terraform-ibm-modules/terraform-ibm-database at 3efb360: modules/mongo"
  words   = { SERVICE = "databases-for-mongodb", BLOCK = "mongodb", OUTPUT = "mongodb" }
}

describes {
  name    = "database-postgresql"
  sources = ["database//modules/postgresql"]
  cite    = "terraform-ibm-modules/terraform-ibm-database at 3efb360: modules/postgresql"
  words   = { SERVICE = "databases-for-postgresql", BLOCK = "postgresql", OUTPUT = "postgresql" }
}

describes {
  name    = "database-rabbitmq"
  sources = ["database//modules/rabbitmq"]
  cite    = "terraform-ibm-modules/terraform-ibm-database at 3efb360: modules/rabbitmq"
  words   = { SERVICE = "messages-for-rabbitmq", BLOCK = "rabbitmq", OUTPUT = "rabbitmq" }
}

describes {
  name    = "database-redis"
  sources = ["database//modules/redis"]
  cite    = "terraform-ibm-modules/terraform-ibm-database at 3efb360: modules/redis"
  words   = { SERVICE = "databases-for-redis", BLOCK = "redis", OUTPUT = "redis" }
}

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
