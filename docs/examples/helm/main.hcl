# Turns nested chart values into the names that a helm_release's set takes.

locals {
  values = {
    image = { tag = "1.4" }
    ingress = {
      annotations = { "cert-manager.io/issuer" = "staging" }
      hosts       = [{ name = "shop.example.com", paths = ["/", "/api"] }]
    }
  }
}

output "set" {
  value = [for name, value in flattenobjects(local.values, { lists = "brackets" }) : { name = name, value = value }]
}
