# Turns nested settings into SSM parameter paths, for for_each. The secret marks
# only its own value, so the keys stay usable.

variable "api_token" {
  default   = "example-only"
  sensitive = true
}

locals {
  settings = {
    database = { host = "db.example.com", replicas = ["db-1", "db-2"] }
    api      = { token = var.api_token }
  }

  # SSM allows no backslash. Without escaping, a collision is an error.
  flat = flattenobjects(local.settings, { separator = "/", lists = "index", escape = false })
}

output "parameters" {
  value = { for key, value in local.flat : "/shop/${key}" => value }
}
