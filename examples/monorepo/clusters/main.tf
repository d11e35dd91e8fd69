terraform {
  backend "s3" {
    bucket = "platform-state"
    key    = "clusters"
  }
}

data "terraform_remote_state" "security" {
  backend   = "s3"
  workspace = terraform.workspace
  config    = { bucket = "platform-state", key = "security" }
}

variable "zone" { type = string }

variable "legacy_key_id" {
  description = "A key to use in place of the platform's."
  type        = string
  default     = null
}

locals {
  kms = data.terraform_remote_state.security.outputs
}

resource "ibm_container_vpc_cluster" "main" {
  name   = "main"
  vpc_id = "r010-platform"
  flavor = "bx2.4x16"

  zones {
    name      = var.zone
    subnet_id = "02b7-platform"
  }

  kms_config {
    instance_id = local.kms.kms_guid
    crk_id      = coalesce(var.legacy_key_id, local.kms.root_key_id) # Fault: wrong-key-id in prod
  }
}

resource "ibm_container_vpc_worker_pool" "batch" {
  cluster          = ibm_container_vpc_cluster.main.id
  worker_pool_name = "batch"
  vpc_id           = "r010-platform"
  flavor           = "bx2.4x16"
  worker_count     = 1
  kms_instance_id  = local.kms.kms_guid
  crk              = local.kms.worker_key_id # Fault: wrong-key-id in dev, prod, stage

  zones {
    name      = var.zone
    subnet_id = "02b7-platform"
  }
}
