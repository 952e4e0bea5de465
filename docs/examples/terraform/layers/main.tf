# Feeds for_each from three layers of YAML: one instance for each environment variable
# of each container. The keys are known at plan time although one value is not.

terraform {
  required_providers {
    ctymerge = { source = "ctymerge.invalid/local/ctymerge" }
  }
}

resource "terraform_data" "database" {}

locals {
  files = ["base.yaml", "eu.yaml", "production.yaml"]

  settings = provider::ctymerge::deepmergewith(
    { decode = "yaml", names = concat(local.files, ["main.tf"]), lists = "by_key", key = "name", directives = true },
    [
      [for name in local.files : file("${path.module}/../../layers/${name}")],
      { containers = [{ name = "web", env = [{ name = "DATABASE", value = terraform_data.database.id }] }] },
    ],
  )
}

resource "terraform_data" "variable" {
  for_each = provider::ctymerge::flatteneach(local.settings, "containers[*].env[*]", { key = "name", separator = "/" })

  input = each.value.value.value
}

output "variables" {
  value = keys(terraform_data.variable)
}
