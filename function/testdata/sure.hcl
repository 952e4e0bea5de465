# Where a wrong guess would lose something, a function does not guess.

case "sure/yaml digits" {
  expr = yamldocuments("account: 012345670123\nzip: 02134\nagent: 007\nday: 2024_01_15\nmode: 0644\nzero: 0\nhalf: 0.5\nhex: 0x1F\noctal: 0o17\n")
  want = [{ account = "012345670123", zip = "02134", agent = "007", day = "2024_01_15", mode = 420, zero = 0, half = 0.5, hex = 31, octal = 15 }]
}

case "sure/yaml with two merge keys" {
  expr = yamldocuments("a: &a {p: 1, s: 1, own: 1}\nb: &b {q: 2, s: 2}\nc:\n  own: 3\n  <<: *a\n  <<: *b\n")[0].c
  want = { p = 1, q = 2, s = 2, own = 3 }
}

case "sure/yaml content is never rewritten" {
  expr = yamldocuments("a: \"see\n%YAML 1.2 there\"\n")
  want = [{ a = "see %YAML 1.2 there" }]
}

case "sure/yaml numbers are those of the core schema" {
  expr = yamldocuments("[01.10, 08, 00, -0644, 0888, 00644, 0X1F, -0x1F, +0o7, 0b1, 1_0.5, .5_5, 0000, -0.5, 0e3, +1, 1.]")[0]
  want = ["01.10", "08", "00", "-0644", "0888", "00644", "0X1F", "-0x1F", "+0o7", "0b1", "1_0.5", ".5_5", 0, -0.5, 0, 1, 1]
}

case "sure/a tag asks for a number" {
  expr = yamldocuments("[!!int 1_000, !!int 0644, !!float 01.5]")[0]
  want = [1000, 420, 1.5]
}

case "sure/a tag cannot say whether a number is octal" {
  expr  = yamldocuments("a: !!int 02134")
  error = ["line 1", "0o"]
}

case "sure/a byte order mark in quotes is content" {
  expr = yamldocuments("a: \"x\n\ufeffy\"")
  want = [{ a = "x \ufeffy" }]
}

case "sure/a byte order mark before a later key" {
  expr  = yamldocuments("a: 1\n---\n\ufeffa: 2")
  error = ["line 3", "byte order mark"]
}

case "sure/a byte order mark before a later comment" {
  expr  = yamldocuments("a: 1\n\ufeff# c\nb: 2")
  error = ["byte order mark"]
}

case "sure/a byte order mark before a later document" {
  expr  = yamldocuments("a: 1\n\ufeff---\nb: 2")
  error = ["byte order mark"]
}

case "sure/a version that the parser refuses" {
  expr  = yamldocuments("%YAML 1.2\n---\na: 1")
  error = ["line 1", "%YAML", "remove"]
}

case "sure/lists of objects that lack the key" {
  expr  = deepmergewith({ lists = "by_key", key = "name" }, { switches = [{ id = 11 }] }, { switches = [{ id = 12 }] })
  error = ["switches", "name", "rule"]
}

case "sure/a rule settles them" {
  expr = deepmergewith({ lists = "by_key", key = "name", rules = [{ path = "a", key = "id" }, { path = "b", lists = "replace" }] }, { a = [{ id = 1 }], b = [{ x = 1 }], args = ["p"] }, { a = [{ id = 2 }], b = [{ x = 2 }], args = ["q"] })
  want = { a = [{ id = 1 }, { id = 2 }], b = [{ x = 2 }], args = ["q"] }
}

case "sure/the error shows the rule to write" {
  expr  = deepmergewith({ lists = "by_key", key = "name" }, { c = [{ name = "w", ports = [{ port = 80 }] }] }, { c = [{ name = "w", ports = [{ port = 443 }] }] })
  error = ["at c[0].ports", "{ path = \"c[*].ports\", key = \"...\" }", "lists = \"replace\""]
}

case "sure/a misspelt key" {
  expr  = deepmergewith({ lists = "by_key", key = "nmae", conflicts = "first" }, { l = [{ name = "a" }] }, { l = [{ name = "b" }] })
  error = ["\"nmae\""]
}

case "sure/an empty list would drop objects that lack the key" {
  expr  = deepmergewith({ lists = "by_key", key = "name" }, { l = [{ id = 1 }] }, { l = [] })
  error = ["lack the key"]
}

case "sure/lists that lose no object" {
  expr = deepmergewith({ lists = "by_key", key = "name" }, { same = [{ id = 1 }], new = [], args = ["a"] }, { same = [{ id = 1 }], new = [{ id = 2 }], args = [] })
  want = { same = [{ id = 1 }], new = [{ id = 2 }], args = [] }
}

case "sure/the rule to write hides a marked key" {
  expr  = deepmergewith({ lists = "by_key", key = "name" }, sensitive({ swordfish = [{ id = 1 }] }), { swordfish = [{ id = 2 }] })
  error = ["lack the key"]
  hides = ["swordfish"]
}

case "sure/a guard covers what is below it" {
  expr  = deepmergewith({ rules = [{ path = "access", conflicts = "error" }] }, { access = { public = false } }, { access = { public = true } })
  error = ["access.public"]
}

case "sure/a rule that sets nothing" {
  expr  = deepmergewith({ rules = [{ path = "a" }] }, { a = 1 }, { a = 2 })
  error = ["rule"]
}

case "sure/nulls and mismatches hold below their path too" {
  expr = deepmergewith({ rules = [{ path = "a", nulls = "delete" }] }, { a = { b = { c = 1, d = 2 } }, e = 1 }, { a = { b = { c = null } }, e = null })
  want = { a = { b = { d = 2 } }, e = null }
}

case "sure/a later rule makes an exception to a guard" {
  expr = deepmergewith({ rules = [{ path = "a", conflicts = "error" }, { path = "a.note", conflicts = "last" }] }, { a = { note = 1 } }, { a = { note = 2 } })
  want = { a = { note = 2 } }
}

case "sure/a guard goes into elements" {
  expr  = deepmergewith({ lists = "by_index", rules = [{ path = "a", mismatches = "error" }] }, { a = [{ b = [] }] }, { a = [{ b = 1 }] })
  error = ["a[0].b"]
}

case "sure/lists stay at their path" {
  expr = deepmergewith({ rules = [{ path = "a", lists = "append" }] }, { a = { l = [1] } }, { a = { l = [2] } })
  want = { a = { l = [2] } }
}

case "sure/a rule cannot undo depth" {
  expr  = deepmergewith({ depth = 1, rules = [{ path = "a", objects = "merge" }] }, { a = { x = 1 } }, { a = { y = 2 } })
  error = ["rules[0]", "cannot undo depth"]
}

case "sure/a deletion inside an object that is taken whole" {
  expr  = deepmergewith({ directives = true, depth = 1 }, { limits = { x = 1, y = 2 } }, { limits = { x = { "$patch" = "delete" } } })
  error = ["limits"]
}

case "sure/a deletion inside an object that a rule keeps whole" {
  expr  = deepmergewith({ directives = true, rules = [{ path = "a", objects = "replace" }] }, { a = { b = { x = 1, y = 2 } } }, { a = { b = { x = { "$patch" = "delete" } } } })
  error = ["at a:", "\"$patch\" = \"replace\""]
}

case "sure/a deletion of a key inside a list that is taken whole" {
  expr  = deepmergewith({ directives = true }, { l = [{ x = 1, y = 2 }] }, { l = [{ x = { "$patch" = "delete" } }] })
  error = ["at l:", "by_key"]
}

case "sure/a set whose unknown map may hold a directive" {
  expr = deepmergewith({ directives = true }, {}, { s = toset([{ tags = unknown(tomap({ a = "x" })) }]) })
  want = { s = unknown(null) }
}

case "sure/defaults meet a list" {
  expr = deepdefaults({ zones = [{ name = "a" }, { name = "b", managed = false }] }, { zones = { managed = true } })
  want = { zones = [{ name = "a", managed = true }, { name = "b", managed = false }] }
}

case "sure/defaults only for what is there" {
  expr = deepdefaults({ nets = [{ name = "a" }, { name = "b", multicast = {} }] }, { nets = { up = true, multicast = { mtu = 1500 } }, hosts = { size = 1 } }, { create = false })
  want = { nets = [{ name = "a", up = true }, { name = "b", up = true, multicast = { mtu = 1500 } }] }
}

case "sure/a default for the key star" {
  expr = deepdefaults({}, { roles = { "\\*" = "deny" } })
  want = { roles = { "*" = "deny" } }
}

case "sure/defaults leave alone what is no object in a list" {
  expr = deepdefaults({ l = [null, "a", [{}], { x = 2 }] }, { l = { x = 1 } })
  want = { l = [null, "a", [{ x = 1 }], { x = 2 }] }
}

case "sure/without create, a null stays where an object would be" {
  expr = deepdefaults({ a = null, b = null }, { a = { x = 1 }, b = [{}], c = {} }, { create = false })
  want = { a = null, b = [{}] }
}

case "sure/a default for a backslash and a star" {
  expr = deepdefaults({}, { "\\\\*" = 1 })
  want = { "\\*" = 1 }
}

