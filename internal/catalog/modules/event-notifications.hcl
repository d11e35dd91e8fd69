newest = "2.12.25"

changes = {
  awaits_policy     = "1.3.6"
  key_scoped_policy = "1.13.0"
}

module "event-notifications" {
  folders = ["."]
}

module "event-notifications-fscloud" {
  folders = ["modules/fscloud"]
}
