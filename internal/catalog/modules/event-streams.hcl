commit = "500329e"

module "event-streams" {
  folders = ["."]
}

module "event-streams-fscloud" {
  folders = ["modules/fscloud", "profiles/fscloud"]
}
