# Merges the parameters of many policy definitions, and lists those on which they
# disagree. With the azurerm provider, the texts would be
# [for policy in data.azurerm_policy_definition.all : policy.parameters].

terraform {
  required_providers {
    ctymerge = { source = "ctymerge.invalid/local/ctymerge" }
  }
}

locals {
  lines    = compact(split("\n", replace(file("${path.module}/../../policies/definitions.jsonl"), "\r", "")))
  policies = [for line in local.lines : jsondecode(line)]

  # Pass the texts as they are. That is much faster than decoding them first.
  texts = local.policies[*].parameters
}

output "parameters" {
  value = provider::ctymerge::mergejson(local.texts)
}

output "contested" {
  value = provider::ctymerge::mergeconflicts(
    { decode = "json", depth = 1, ignore_case = true, names = local.policies[*].name },
    local.texts,
  )
}
