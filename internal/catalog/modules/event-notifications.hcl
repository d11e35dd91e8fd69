commit = "9d87dd9"

module "event-notifications" {
  folders = ["."]
}

module "event-notifications-fscloud" {
  folders = ["modules/fscloud"]
}
