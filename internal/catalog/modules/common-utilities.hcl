newest = "1.4.2"

module "crn-parser" {
  folders    = ["modules/crn-parser"]
  always     = true
  parses_crn = true
}
