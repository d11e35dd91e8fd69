commit = "f9db989"

module "kms" {
  folders = ["modules/key-protect"]
}
