# Merges three layers of YAML: base, region and environment. Containers and their
# variables merge by name, production deletes one variable, every container gets
# defaults, and a second output names the file behind each value. To write the
# settings out:
#
#   hcleval -raw -e 'yamlencode(local.settings)' docs/examples/layers

variable "region" {
  default = "eu"
}

variable "environment" {
  default = "production"
}

locals {
  files = [for name in ["base", var.region, var.environment] : "${name}.yaml"]
  texts = [for name in local.files : file("${path.module}/${name}")]

  options = { decode = "yaml", names = local.files, lists = "by_key", key = "name", directives = true }

  # "*" stands for every container.
  settings = deepdefaults(deepmergewith(local.options, local.texts), {
    containers = { "*" = { imagePullPolicy = "IfNotPresent" } }
  })

  origins = flattenobjects(mergeorigins(local.options, local.texts), { lists = "brackets" })
}

output "settings" {
  value = local.settings
}

output "set_by" {
  value = {
    for path, _ in flattenobjects(local.settings, { lists = "brackets" }) :
    path => lookup(local.origins, path, "the defaults")
  }
}
