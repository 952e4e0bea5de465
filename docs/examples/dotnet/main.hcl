# Turns layers of appsettings into .NET environment variables, and back.

locals {
  defaults   = { Logging = { LogLevel = { Default = "Debug", System = "Warning" } } }
  production = { Logging = { LogLevel = { Default = "Error" } }, AllowedHosts = ["a.example.com", "b.example.com"] }

  style = { separator = "__", lists = "index", escape = false }

  # A list of sources is deep merged first.
  variables = flattenobjects([local.defaults, local.production], local.style)
}

output "variables" {
  value = local.variables
}

output "settings" {
  value = unflattenobjects(local.variables, local.style)
}
