# Merges the parameters of many policy definitions into one object.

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
