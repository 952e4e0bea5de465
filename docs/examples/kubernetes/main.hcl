# Lays an overlay over a file of several manifests. Documents are matched by kind and
# name, one is deleted, and a patch for a name that base.yaml lacks is an error. To write
# the manifests out:
#
#   hcleval -raw docs/examples/kubernetes

variable "overlay" {
  default = "${path.module}/production.yaml"
}

locals {
  options = {
    preset = "kubernetes"
    names  = ["base.yaml", "the overlay"]
    rules = [
      { path = "documents", lists = "by_key", key = ["kind", "metadata.name"], order = "earlier", additions = "error" },
      # Inside a document, a patch may add what it likes.
      { path = "documents[*]", additions = "allow" },
    ]
  }

  merged = deepmergewith(local.options, [
    for name in ["${path.module}/base.yaml", var.overlay] : { documents = yamldocuments(file(name), { yes_no = true }) }
  ])
}

output "manifests" {
  value = join("---\n", [for document in local.merged.documents : yamlencode(document)])
}
