# Builds an Azure initiative, a policy set definition, from a folder of policy
# definition files. To write it out:
#
#   hcleval -var folder=DIR -raw -e 'jsonencode(local.initiative)' docs/examples/initiative
#
# A deep merge is the wrong tool here: it could pair one policy's defaultValue with
# another's allowedValues. So definitions stay whole. Those that differ only in their
# metadata are shared, and each real variant gets a parameter of its own. Azure
# allows an initiative 400 of those, so check parameter_count.

variable "folder" {
  description = "Where the .json files are, at any depth."
  type        = string
  default     = "${path.module}/policies"
}

variable "scope" {
  description = "Where the custom policies that have no id are defined: a management group, or /subscriptions/ID."
  type        = string
  default     = "/providers/Microsoft.Management/managementGroups/YOUR_MANAGEMENT_GROUP"
}

variable "display_name" {
  type    = string
  default = "Example initiative"
}

locals {
  # Each file is laid over an outline, which gives it parameters if it has none, and one
  # spelling of those keys. With names, an error says which file it is in.
  paths = sort(fileset(var.folder, "**/*.[jJ][sS][oO][nN]"))
  files = [for path in local.paths : deepmergewith(
    { decode = "json", names = ["the outline", path], ignore_case = true, nulls = "skip", depth = 2 },
    [{ id = null, name = null, parameters = {}, properties = { parameters = {} } }, file("${var.folder}/${path}")],
  )]

  # Azure makes a custom policy's ID from its scope and its name. HCL has no way to raise
  # an error, so tobool is given the message to fail with.
  ids = [for i, file in local.files : (
    file.id != null ? file.id :
    file.name != null ? "${var.scope}/providers/Microsoft.Authorization/policyDefinitions/${file.name}" :
    tobool("${local.paths[i]} has neither an id nor a name")
  )]

  # The parameters of each policy, by its ID. Some tools save them outside properties.
  # Two files with one ID must agree.
  policies = deepmergewith({ depth = 1, conflicts = "error", names = local.paths }, [
    for i, file in local.files : { (local.ids[i]) = mergeall([file.parameters, file.properties.parameters]) }
  ])

  # What each policy's parameters are called in the initiative. Assignments refer to
  # these names, so each depends on its own definition and on nothing else: no change
  # to the folder can point it at another. Azure ignores the case of names.
  names = { for id, parameters in local.policies : id => {
    for name, definition in parameters : name => format("%s-%.16s", lower(name), sha256(jsonencode({
      for field, value in definition : field => value if lower(field) != "metadata"
    })))
  } }

  # Of the definitions that share a name, the policy with the lowest ID gives the metadata.
  # That includes strongType and assignPermissions, which steer the portal: review them.
  parameters = deepmergewith({ depth = 1, conflicts = "first" }, [
    for id, parameters in local.policies : { for name, definition in parameters : local.names[id][name] => definition }
  ])

  initiative = {
    properties = {
      displayName = var.display_name
      policyType  = "Custom"
      parameters  = local.parameters
      policyDefinitions = [for id, names in local.names : {
        policyDefinitionId          = id
        policyDefinitionReferenceId = reverse(split("/", id))[0]
        parameters                  = { for name, shared in names : name => { value = "[parameters('${shared}')]" } }
      }]
    }
  }
}

output "initiative" {
  value = local.initiative
}

output "parameter_count" {
  value = length(local.parameters)
}
