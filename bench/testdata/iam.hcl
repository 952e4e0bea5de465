# Turns teams and their roles into IAM bindings, both additive and authoritative.
# teams is a map of objects, and existing a list of the grants that are there already.

grants = flatten([for team_name, team in teams : [
  for pair in setproduct(team.projects, team.roles) : [
    for member in concat(team.members, try(team.robots, [])) : {
      project = pair[0]
      role    = pair[1]
      member  = lower(member)
    }
  ]
]])

additive = { for grant in distinct(grants) : format("%s %s %s", grant.project, grant.role, grant.member) => grant }

by_binding = { for grant in values(additive) : "${grant.project} ${grant.role}" => grant.member... }

authoritative = { for key, members in by_binding : key => {
  role    = element(split(" ", key), 1)
  members = sort(distinct(members))
} }

everyone = toset(flatten([for team in values(teams) : team.members]))
to_add   = setsubtract(keys(additive), existing)
to_keep  = setunion(existing, keys(additive))
owners   = tomap({ for name, team in teams : name => coalesce(try(team.owner, null), element(team.members, 0)) })
policy   = jsonencode({ bindings = values(authoritative) })
