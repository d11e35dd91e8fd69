variable "service_name" { default = null }
variable "resource_group_id" { default = null }
variable "region" { default = null }

variable "provision_cos_instance" {
  type    = bool
  default = true
}

resource "ibm_resource_instance" "cos_instance" {
  count             = var.provision_cos_instance ? 1 : 0
  name              = var.service_name
  resource_group_id = var.resource_group_id
  service           = "cloud-object-storage"
  location          = var.region
}

output "cos_instance_id" { value = var.provision_cos_instance ? ibm_resource_instance.cos_instance[0].id : "" }
output "cos_instance_guid" { value = var.provision_cos_instance ? ibm_resource_instance.cos_instance[0].guid : "" }
