# pre-commit runs from the repository's top, so only the .kmscheck.hcl there is active.
# Terraform can read a file of any name, so the hooks take them all, and kmscheck finds the roots that use them.
# They are serial because several files share a root, which one run checks once.

- id: kmscheck
  name: kmscheck
  description: Find wrong IBM Cloud KMS wiring in Terraform, offline
  entry: kmscheck --changed --offline
  language: golang
  types: []
  types_or: &kinds [file, symlink]
  # Installed modules, and names that kmscheck would take for a flag or a command.
  exclude: &left-out '(^|/)\.terraform/|^-|^(completion|explain|help|inventory|rules|version)$'
  require_serial: true

- id: kmscheck-fix
  name: kmscheck --fix
  description: Apply the safe fixes to IBM Cloud KMS wiring, offline, and report what remains
  entry: kmscheck --changed --offline --fix
  language: golang
  types: []
  types_or: *kinds
  exclude: *left-out
  require_serial: true

- id: kmscheck-live
  name: kmscheck --live
  description: Also verify existing instances and keys in IBM Cloud, with IC_API_KEY
  entry: kmscheck --changed --live
  language: golang
  types: []
  types_or: *kinds
  exclude: *left-out
  require_serial: true

- id: kmscheck-system
  name: kmscheck
  description: Find wrong IBM Cloud KMS wiring in Terraform, offline, with the kmscheck that is on PATH
  entry: kmscheck --changed --offline
  language: system
  types: []
  types_or: *kinds
  exclude: *left-out
  require_serial: true
