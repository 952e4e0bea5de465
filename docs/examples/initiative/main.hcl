# Builds an Azure initiative from its member policies.
#
# A deep merge is the wrong tool here: it could pair one policy's defaultValue
# with another's allowedValues. So definitions stay whole. Those that all the
# policies agree on are shared, and the rest get one copy for each policy.

variable "definitions" {
  description = "A JSON Lines file. Each line has a name, and parameters: a string of JSON, or \"\" for none."
  type        = string
  default     = "${path.module}/../policies/definitions.jsonl"
}

locals {
  policies = [for line in split("\n", file(var.definitions)) : jsondecode(line) if trimspace(line) != ""]
  own      = [for policy in local.policies : mergejson(policy.parameters)]

  # Azure ignores case in parameter names.
  whole     = { depth = 1, ignore_case = true }
  contested = { for conflict in mergeconflicts(local.whole, local.own) : lower(conflict.path[0]) => true }

  # For each policy, the initiative's name for each of its parameters. A copy
  # ends in the policy's position, because policy names can repeat.
  names = [for i, parameters in local.own : {
    for name, _ in parameters : name => can(local.contested[lower(name)]) ? "${name}-${i}" : name
  }]

  # With conflicts = "error", a definition that would be lost stops the run.
  parameters = deepmergewith(merge(local.whole, { conflicts = "error" }), [
    for i, parameters in local.own : { for name, definition in parameters : local.names[i][name] => definition }
  ])
}

output "parameters" {
  value = local.parameters
}

output "policy_definitions" {
  value = [for i, policy in local.policies : {
    name       = policy.name
    parameters = { for name, shared in local.names[i] : name => { value = "[parameters('${shared}')]" } }
  }]
}
