# pre-commit runs from the repository's top, so only the .kmscheck.hcl there is active.
# The hooks are serial because several files share a root, which one run checks once.

- id: kmscheck
  name: kmscheck
  description: Find wrong IBM Cloud KMS wiring in Terraform, offline
  entry: kmscheck --offline
  language: golang
  files: &files '(\.(tf|tofu|tfvars)(\.json)?|^\.kmscheck\.hcl)$'
  exclude: &installed '(^|/)\.terraform/'
  require_serial: true

- id: kmscheck-fix
  name: kmscheck --fix
  description: Apply the safe fixes to IBM Cloud KMS wiring, offline, and report what remains
  entry: kmscheck --offline --fix
  language: golang
  files: *files
  exclude: *installed
  require_serial: true

- id: kmscheck-live
  name: kmscheck --live
  description: Also verify existing instances and keys in IBM Cloud, with IC_API_KEY
  entry: kmscheck --live
  language: golang
  files: *files
  exclude: *installed
  require_serial: true
