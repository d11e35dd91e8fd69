# Services that IBM has announced the end of. Type Retirement in services.go explains the fields.

retirement "hs-crypto" {
  cite   = "cloud-databases/reference-hpcs.md"
  name   = "Hyper Protect Crypto Services"
  ends   = "20 March 2027"
  advice = "use Key Protect Dedicated for new resources, and follow IBM's migration guide for existing ones"
}
