# Merges values files over a chart's values as Helm does, and turns the files into
# arguments for helm. --set-json carries every value whole, which --set does not.

locals {
  chart = "{image: {tag: '1.0'}, probe: {http: /}, metrics: {enabled: yes}, tolerations: []}"

  files = [
    "{image: {tag: '1.4'}, probe: {http: null}, metrics: {enabled: no}}",
    "ingress: {annotations: {cert-manager.io/issuer: staging}, hosts: [{name: shop.example.com}]}",
  ]

  # These keep their nulls, so that Helm deletes those keys.
  overrides = deepmergewith({ decode = "yaml", yes_no = true }, local.files)
}

# This is what the templates will see.
output "values" {
  value = deepmergewith({ decode = "yaml", yes_no = true, nulls = "delete" }, [local.chart, local.overrides])
}

output "arguments" {
  value = [for name, value in flattenobjects(local.overrides, { lists = "brackets" }) : "--set-json=${name}=${jsonencode(value)}"]
}
