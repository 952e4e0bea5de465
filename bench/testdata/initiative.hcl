# Builds an Azure initiative, in the idioms of today's Terraform modules. policies is a
# tuple of what the azurerm_policy_definition data source gives.

members = { for p in policies : p.name => {
  id         = p.id
  mode       = p.mode
  suffix     = replace(p.name, "-", "")
  parameters = try(jsondecode(p.parameters), {})
  category   = try(jsondecode(p.metadata).category, "General")
  version    = try(jsondecode(p.metadata).version, "1.0.0")
  message    = try(jsondecode(p.metadata).message, p.description)
  roles      = try(jsondecode(p.policy_rule).then.details.roleDefinitionIds, [])
} }

parameters = merge([for m in values(members) : {
  for name, definition in m.parameters : "${name}_${m.suffix}" => merge(definition, {
    metadata = merge(try(definition.metadata, {}), { policy = m.id })
  })
}]...)

references = [for m in values(members) : {
  id     = m.id
  values = jsonencode({ for name in keys(m.parameters) : name => { value = "[parameters('${name}_${m.suffix}')]" } })
}]

roles    = distinct([for id in flatten([for m in members : m.roles]) : lower(id)])
messages = { for name, m in members : name => m.message if contains(["All", "Indexed"], m.mode) }
document = jsonencode(parameters)
