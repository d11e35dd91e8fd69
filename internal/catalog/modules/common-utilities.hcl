commit = "6fa0ff7"

module "crn-parser" {
  folders    = ["modules/crn-parser"]
  always     = true
  parses_crn = true
}
