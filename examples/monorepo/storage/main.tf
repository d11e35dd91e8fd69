terraform {
  backend "s3" {
    bucket = "platform-state"
    key    = "storage"
  }
}

data "terraform_remote_state" "security" {
  backend   = "s3"
  workspace = terraform.workspace
  config    = { bucket = "platform-state", key = "security" }
}

variable "geography" { type = string }

locals {
  kms = data.terraform_remote_state.security.outputs
}

resource "ibm_resource_instance" "cos" {
  name     = "storage"
  service  = "cloud-object-storage"
  plan     = "standard"
  location = "global"
}

resource "ibm_iam_authorization_policy" "buckets" {
  source_service_name         = "cloud-object-storage"
  source_resource_instance_id = ibm_resource_instance.cos.guid
  target_service_name         = "kms"
  target_resource_instance_id = local.kms.kms_guid
  roles                       = ["Reader"]
}

resource "ibm_iam_authorization_policy" "volumes" { # Fault: duplicate-authorization in dev, prod, stage
  source_service_name         = "server-protect"
  target_service_name         = "kms"
  target_resource_instance_id = local.kms.kms_guid
  roles                       = ["Reader"]
}

resource "ibm_cos_bucket" "data" {
  bucket_name          = "platform-data"
  resource_instance_id = ibm_resource_instance.cos.id
  region_location      = "eu-de"
  kms_key_crn          = local.kms.root_key_crn # Fault: authorization-order in dev, prod, stage
}

resource "ibm_cos_bucket" "backups" {
  bucket_name          = "platform-backups"
  resource_instance_id = ibm_resource_instance.cos.id
  region_location      = "eu-de"
  kms_key_crn          = local.kms.backup_key_crn # Fault: not-a-root-key in stage
  depends_on           = [ibm_iam_authorization_policy.buckets]
}

resource "ibm_is_volume" "scratch" {
  name           = "scratch"
  profile        = "general-purpose"
  zone           = "eu-de-1"
  encryption_key = local.kms.root_key_id # Fault: wrong-key-crn in dev, prod, stage
}

resource "ibm_cos_bucket" "archive" {
  bucket_name           = "platform-archive"
  resource_instance_id  = ibm_resource_instance.cos.id
  cross_region_location = var.geography
  kms_key_crn           = local.kms.root_key_crn # Fault: unsupported-key in prod
  depends_on            = [ibm_iam_authorization_policy.buckets]
}
