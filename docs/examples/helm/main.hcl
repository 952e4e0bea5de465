# Merges values files over a chart's values as Helm does, and turns the result into
# arguments for helm. --set-json carries every value whole, where --set cannot carry
# {} or [].

locals {
  chart = { image = { tag = "1.0" }, probe = { http = "/" }, tolerations = [] }

  files = [
    { image = { tag = "1.4" }, probe = { http = null } },
    { ingress = { annotations = { "cert-manager.io/issuer" = "staging" }, hosts = [{ name = "shop.example.com" }] } },
  ]

  values = deepmergewith({ nulls = "delete" }, local.chart, deepmerge(local.files))
}

output "values" {
  value = local.values
}

# These start from the files, so that a null reaches Helm and deletes its key there.
output "arguments" {
  value = [for name, value in flattenobjects(local.files, { lists = "brackets" }) : "--set-json=${name}=${jsonencode(value)}"]
}
