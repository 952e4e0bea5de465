# Kubernetes manifests, Helm values and tagged YAML.

case "files/tags" {
  expr = deepmergewith({ decode = "yaml", tags = "keep" }, "pw: !env PW\nid: !Ref Store\n", "pw: !secret db\n")
  want = { pw = "!secret db", id = "!Ref Store" }
}

case "files/yes and no" {
  expr = yamldocuments("enabled: no\non: On\nquoted: 'no'\n", { yes_no = true })
  want = [{ enabled = false, on = true, quoted = "no" }]
}

case "files/the error for a tag names the option" {
  expr  = yamldocuments("pw: !env PW")
  error = ["\"!env\"", "tags = \"keep\""]
}

case "files/tags on keys, on nothing and on quotes" {
  expr = yamldocuments("!env K: !GetAZs\nb: !env \"1\"\nc: !!str 1", { tags = "keep" })[0]
  want = { "!env K" = "!GetAZs", b = "!env 1", c = "1" }
}

case "files/a tagged sequence stays an error" {
  expr  = yamldocuments("a: 1\nb: !Join [x]", { tags = "keep" })
  error = ["line 2", "\"!Join\"", "only on a scalar"]
}

case "files/a standard tag must still fit" {
  expr  = yamldocuments("a: !!int x", { tags = "keep" })
  error = ["does not fit"]
}

case "files/the spellings of yes and no" {
  expr = yamldocuments("[y, Y, Yes, YES, ON, N, No, OFF, yEs, oN, !!str no, !!bool no, \"on\"]", { yes_no = true })[0]
  want = [true, true, true, true, true, false, false, false, "yEs", "oN", "no", false, "on"]
}

case "files/yes and no in a merge" {
  expr = deepmergewith({ decode = "yaml", yes_no = true }, "on: yes", "on: no")
  want = { on = false }
}

case "files/yes_no needs YAML" {
  expr  = deepmergewith({ decode = "json", yes_no = true }, "{}")
  error = ["yes_no", "decode = \"yaml\""]
}

case "files/the later list leads" {
  expr = deepmergewith({ lists = "by_key", key = "n", order = "later" }, { l = [{ n = "build" }, { n = "ship" }], init = [{ n = "migrate" }] }, { l = [{ n = "build" }, { n = "test" }, { n = "ship" }], init = [{ n = "wait" }] })
  want = { l = [{ n = "build" }, { n = "test" }, { n = "ship" }], init = [{ n = "wait" }, { n = "migrate" }] }
}

case "files/the later list leads a union, in a rule" {
  expr = deepmergewith({ lists = "union", rules = [{ path = "a", order = "later" }] }, { a = [1, 2, 3], b = [1] }, { a = [4, 3, 4], b = [2] }, { a = [5, 1] })
  want = { a = [5, 4, 1, 2, 3], b = [1, 2] }
}

case "files/order needs lists whose elements are matched" {
  expr  = deepmergewith({ lists = "append", order = "later" })
  error = ["order has no effect"]
}

case "files/a deployment" {
  expr = deepmergewith({ preset = "kubernetes" },
    { spec = { template = { spec = { nodeSelector = { a = "1", b = "2" }, tolerations = [{ key = "a" }], containers = [{ name = "w", args = ["a"], ports = [{ containerPort = 80 }], volumeMounts = [{ name = "v", mountPath = "/a" }] }] } } } },
    { spec = { template = { spec = { nodeSelector = { a = null }, tolerations = [{ key = "b" }], containers = [{ name = "w", args = ["b"], ports = [{ containerPort = 443 }], volumeMounts = [{ name = "v", mountPath = "/b" }] }] } } } },
  )
  want = { spec = { template = { spec = { nodeSelector = { b = "2" }, tolerations = [{ key = "b" }], containers = [{ name = "w", args = ["b"], ports = [{ containerPort = 443 }, { containerPort = 80 }], volumeMounts = [{ name = "v", mountPath = "/b" }, { name = "v", mountPath = "/a" }] }] } } } }
}

case "files/one port on two protocols" {
  expr = deepmergewith({ preset = "kubernetes" }, { containers = [{ name = "dns", ports = [{ containerPort = 53 }, { containerPort = 53, protocol = "UDP" }] }] }, { containers = [{ name = "dns", ports = [{ containerPort = 53, protocol = "UDP", name = "u" }] }] })
  want = { containers = [{ name = "dns", ports = [{ containerPort = 53 }, { containerPort = 53, protocol = "UDP", name = "u" }] }] }
}

case "files/a port without a protocol is TCP" {
  expr = deepmergewith({ preset = "kubernetes" }, { spec = { ports = [{ port = 80, protocol = "TCP" }] } }, { spec = { ports = [{ port = 80, name = "web" }] } })
  want = { spec = { ports = [{ port = 80, protocol = "TCP", name = "web" }] } }
}

case "files/a variable may repeat, as Kubernetes allows" {
  expr = deepmergewith({ preset = "kubernetes" }, { containers = [{ name = "w", env = [{ name = "A", value = 1 }, { name = "B" }, { name = "A", value = 2 }, { name = "B" }] }] }, { containers = [{ name = "w", env = [{ name = "C" }, { name = "B", "$patch" = "delete" }] }] })
  want = { containers = [{ name = "w", env = [{ name = "C" }, { name = "A", value = 1 }, { name = "A", value = 2 }] }] }
}

case "files/the caller's options and rules win" {
  expr = deepmergewith({ preset = "kubernetes", nulls = "replace", directives = false, order = "earlier", rules = [{ path = "volumes", lists = "replace" }] }, { a = 1, secrets = [{ name = "a" }], volumes = [{ name = "a" }] }, { a = null, "$patch" = "x", secrets = [{ name = "b" }], volumes = [] })
  want = { a = null, "$patch" = "x", secrets = [{ name = "a" }, { name = "b" }], volumes = [] }
}

case "files/a diff under the preset" {
  expr = deepdiff({ preset = "kubernetes" }, { volumes = [{ name = "a" }] }, { volumes = [{ name = "b" }, { name = "a" }] })
  want = [{ path = ["volumes", "0"], change = "added", before = null, after = { name = "b" } }]
}

case "files/an unknown preset" {
  expr  = deepmergewith({ preset = "helm" })
  error = ["\"kubernetes\""]
}
