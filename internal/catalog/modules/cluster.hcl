newest = "1.6.0"

module "cluster-classic" {
  folders = [
    "modules/classic-kubernetes-single-zone",
    "modules/classic-kubernetes-multi-zone",
    "modules/classic-openshift-single-zone",
    "modules/classic-openshift-multi-zone",
    "modules/classic-kubernetes-single-zone-cluster",
    "modules/classic-kubernetes-multi-zone-cluster",
    "modules/classic-openshift-single-zone-cluster",
    "modules/classic-openshift-multi-zone-cluster",
  ]
}

module "cluster-vpc" {
  folders = [
    "modules/vpc-kubernetes",
    "modules/vpc-openshift",
    "modules/vpc-kubernetes-cluster",
    "modules/vpc-openshift-cluster",
  ]
}
