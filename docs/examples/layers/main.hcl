# Merges three layers of YAML: base, region and environment. Containers and
# their environment variables merge by name, and one leaf is sensitive.

variable "region" {
  default = "eu"
}

variable "environment" {
  default = "production"
}

variable "database_password" {
  default   = "example-only"
  sensitive = true
}

locals {
  layers = [for name in ["base", var.region, var.environment] : yamldecode(file("${path.module}/${name}.yaml"))]

  options = { lists = "by_key", key = "name" }
}

output "settings" {
  value = deepmergewith(local.options, local.layers, { database = { password = var.database_password } })
}

output "overrides" {
  value = {
    for conflict in mergeconflicts(local.options, local.layers) :
    join(".", conflict.path) => "layer ${conflict.winner} overrides ${join(", ", conflict.overridden)}"
  }
}
