output "key" {
  value = { id = "key-1", regions = ["eu-de", "eu-gb"] }
}
