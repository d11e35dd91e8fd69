variable "zone" { default = null }
variable "kms_key_crn" { default = null }

variable "cross_regional_replica" {
  type    = bool
  default = false
}

# A replica in the region of its source takes the source's key. The module makes no policy for the KMS.
resource "ibm_is_share" "replica" {
  zone           = var.zone
  encryption_key = var.cross_regional_replica ? var.kms_key_crn : null
}
