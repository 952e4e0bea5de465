# Expands networks into subnets, routes and security rules, each as a map for
# for_each. networks is a map of objects, some of whose attributes are missing.

default_tags = { managed_by = "platform", cost_center = "1200", environment = "production" }

subnet_list = flatten([for network_name, network in networks : [
  for subnet_name, subnet in network.subnets : {
    key       = "${network_name}/${subnet_name}"
    network   = network_name
    cidr      = subnet.cidr
    zone      = element(network.zones, length(split("-", subnet_name)))
    public    = try(subnet.public, false)
    endpoints = distinct(concat(try(network.endpoints, []), try(subnet.endpoints, [])))
    rules     = concat(lookup(network, "rules", []), lookup(subnet, "rules", []))
    tags      = merge(default_tags, try(network.tags, {}), try(subnet.tags, {}), { Name = subnet_name })
  }
]])

subnets = { for subnet in subnet_list : subnet.key => subnet }

rules = merge([for key, subnet in subnets : {
  for rule in subnet.rules : "${key}/${rule.name}" => merge({ protocol = "tcp", access = "Allow" }, rule, {
    subnet  = key
    sources = compact(try(rule.sources, [subnet.cidr]))
  })
}]...)

public_subnets = toset([for key, subnet in subnets : key if subnet.public])
cidrs          = zipmap(keys(subnets), [for subnet in values(subnets) : subnet.cidr])
all_cidrs      = sort(distinct(flatten([for rule in values(rules) : rule.sources])))
zones_in_use   = { for name, network in networks : name => [for zone in network.zones : zone if contains(try(network.active_zones, network.zones), zone)] }
summary        = jsonencode({ subnets = subnets, rule_count = length(keys(rules)), public = join(",", public_subnets) })
