newest = "1.2.4"

module "database" {
  folders = ["modules/elasticsearch"]
  words   = { SERVICE = "databases-for-elasticsearch", BLOCK = "elasticsearch", OUTPUT = "elasticsearch" }
}

module "database" {
  folders = ["modules/etcd"]
  words   = { SERVICE = "databases-for-etcd", BLOCK = "etcd", OUTPUT = "etcd" }
}

module "database" {
  folders = ["modules/mongo"]
  words   = { SERVICE = "databases-for-mongodb", BLOCK = "mongodb", OUTPUT = "mongodb" }
}

module "database" {
  folders = ["modules/postgresql"]
  words   = { SERVICE = "databases-for-postgresql", BLOCK = "postgresql", OUTPUT = "postgresql" }
}

module "database" {
  folders = ["modules/rabbitmq"]
  words   = { SERVICE = "messages-for-rabbitmq", BLOCK = "rabbitmq", OUTPUT = "rabbitmq" }
}

module "database" {
  folders = ["modules/redis"]
  words   = { SERVICE = "databases-for-redis", BLOCK = "redis", OUTPUT = "redis" }
}
