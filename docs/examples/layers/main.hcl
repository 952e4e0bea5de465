# Merges three layers of YAML: base, region and environment. Containers and their
# variables merge by name, production deletes one variable, every container gets
# defaults, and a second output names the file and line behind each value. A key that
# base.yaml lacks is taken for a typo. To write the settings out:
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

  options = {
    decode     = "yaml"
    names      = local.files
    lines      = true
    lists      = "by_key"
    key        = "name"
    directives = true

    # A layer may add variables, but nothing else.
    additions = "error"
    rules     = [{ path = "**.env", additions = "allow" }]
  }

  settings = deepdefaults(deepmergewith(local.options, local.texts), {
    containers = { imagePullPolicy = "IfNotPresent" }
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
