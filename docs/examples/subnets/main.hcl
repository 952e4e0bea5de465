# Makes one for_each instance for each subnet of each network.

variable "route_table" {
  description = "Stands for an ID that a resource gives."
  type        = string
  default     = "rt-1"
}

locals {
  networks = {
    core = {
      subnets = {
        app = { cidr = "10.0.1.0/24", route_table = var.route_table }
        db  = { cidr = "10.0.2.0/24", route_table = null }
      }
    }
    edge  = { subnets = { public = { cidr = "10.1.1.0/24", route_table = var.route_table } } }
    spare = {}
  }
}

output "subnets" {
  value = {
    for key, each in flatteneach(local.networks, "*.subnets.*", { separator = "/" }) :
    key => merge(each.value, { network = each.keys[0], name = each.keys[1] })
  }
}
