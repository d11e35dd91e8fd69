newest = "5.0.1"

changes = {
  encryption_switch           = "1.1.0"
  parameter_renamed           = "1.4.4"
  policy_removed              = "2.0.0"
  policy_restored             = "2.4.0"
  fscloud_switches_on         = "2.5.0"
  key_only_on_enterprise_plan = "2.7.0"
  key_scoped_policy           = "3.1.0"
}

module "event-streams" {
  folders = ["."]
}

module "event-streams-fscloud" {
  folders = ["modules/fscloud", "profiles/fscloud"]
}
