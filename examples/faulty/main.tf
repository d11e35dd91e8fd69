# Both arguments of kms_config get a CRN. terraform validate and plan accept this.

resource "ibm_resource_instance" "kms" {
  name     = "cluster-kms"
  service  = "kms"
  plan     = "tiered-pricing"
  location = "eu-de"
}

resource "ibm_kms_key" "root" {
  instance_id = ibm_resource_instance.kms.guid
  key_name    = "cluster-root"
}

resource "ibm_iam_authorization_policy" "cluster" {
  source_service_name         = "containers-kubernetes"
  target_service_name         = "kms"
  target_resource_instance_id = ibm_resource_instance.kms.guid
  roles                       = ["Reader", "Authorization Delegator"]
}

module "cluster" {
  source       = "terraform-ibm-modules/cluster/ibm//modules/vpc-openshift"
  depends_on   = [ibm_iam_authorization_policy.cluster]
  cluster_name = "apps"
  worker_zones = { "eu-de-1" = { subnet_id = var.subnet_id } }
  kms_config = [{
    instance_id      = ibm_resource_instance.kms.id
    crk_id           = ibm_kms_key.root.id
    private_endpoint = true
  }]
}

variable "subnet_id" {
  type = string
}
