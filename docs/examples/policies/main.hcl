# Merges the parameters of many policy definitions into one object, and shows what that drops.

variable "definitions" {
  description = "A JSON Lines file. Each line has parameters: a string of JSON, or \"\" for none."
  type        = string
  default     = "${path.module}/definitions.jsonl"
}

locals {
  policies = [for line in split("\n", file(var.definitions)) : jsondecode(line) if trimspace(line) != ""]

  # One call: it skips the empty strings and builds only the values that win.
  parameters = mergejson(local.policies[*].parameters)
}

output "parameters" {
  value = local.parameters
}

output "parameter_count" {
  value = length(local.parameters)
}

# That merge keeps the last definition of each name. Which others does it drop, apart
# from those that differ only in their descriptions?
locals {
  texts   = local.policies[*].parameters
  options = { depth = 1, ignore = ["*.metadata"], decode = "json" }

  contested = {
    for conflict in mergeconflicts(local.options, local.texts) : conflict.path[0] => {
      kept = local.policies[conflict.winner].name
      # One name can belong to several policies, so these are a list.
      dropped = [for loser in conflict.overridden : {
        policy = local.policies[loser].name
        differs = [
          for d in deepdiff({ ignore = ["metadata"] }, jsondecode(local.texts[loser])[conflict.path[0]], local.parameters[conflict.path[0]]) :
          "${join(".", d.path)}: ${jsonencode(d.before)} => ${jsonencode(d.after)}"
        ]
      }]
    }
  }
}

output "contested" {
  value = local.contested
}
