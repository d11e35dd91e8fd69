newest = "1.7.8"

changes = {
  switch_drops_key  = "1.1.0"
  key_scoped_policy = "1.3.0"
}

module "appid" {
  folders = ["."]
}

module "appid-fscloud" {
  folders = ["modules/fscloud"]
}
