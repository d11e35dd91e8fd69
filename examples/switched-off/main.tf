# With the defaults, this applies cleanly. With encrypt = true, the bucket may be created before its authorization.

variable "encrypt" {
  type    = bool
  default = false
}

resource "ibm_resource_instance" "kms" {
  name     = "storage-kms"
  service  = "kms"
  plan     = "tiered-pricing"
  location = "eu-de"
}

resource "ibm_kms_key" "root" {
  instance_id = ibm_resource_instance.kms.guid
  key_name    = "storage-root"
}

resource "ibm_resource_instance" "cos" {
  name     = "storage"
  service  = "cloud-object-storage"
  plan     = "standard"
  location = "global"
}

resource "ibm_iam_authorization_policy" "cos" {
  count                       = var.encrypt ? 1 : 0
  source_service_name         = "cloud-object-storage"
  source_resource_instance_id = ibm_resource_instance.cos.guid
  target_service_name         = "kms"
  target_resource_instance_id = ibm_resource_instance.kms.guid
  roles                       = ["Reader"]
}

resource "ibm_cos_bucket" "logs" {
  bucket_name          = "example-logs"
  resource_instance_id = ibm_resource_instance.cos.id
  region_location      = "eu-de"
  storage_class        = "smart"
  kms_key_crn          = var.encrypt ? ibm_kms_key.root.crn : null
}
