# flattenobjects, unflattenobjects, flatteneach

case "flatten/leaves" {
  expr = flattenobjects({ a = { b = 1, c = { d = null }, e = {}, l = [{ x = 1 }] } })
  want = { "a.b" = 1, "a.c.d" = null, "a.e" = {}, "a.l" = [{ x = 1 }] }
}

case "flatten/list of sources" {
  expr = flattenobjects([{ a = { b = 1 } }, null, { a = { c = 2 } }])
  want = { "a.b" = 1, "a.c" = 2 }
}

case "flatten/helm" {
  expr = flattenobjects({ notes = { "x.io/k" = "v" }, hosts = [{ name = "h" }], none = [] }, { lists = "brackets" })
  want = { "notes.x\\.io/k" = "v", "hosts[0].name" = "h", none = [] }
}

case "flatten/environment variables" {
  expr = flattenobjects({ log_level = { to = ["a", "b"] } }, { separator = "__", lists = "index" })
  want = { log_level__to__0 = "a", log_level__to__1 = "b" }
}

case "flatten/depth" {
  expr = flattenobjects({ a = { b = { c = 1 } } }, { depth = 2 })
  want = { "a.b" = { c = 1 } }
}

case "flatten/nothing is lost by default" {
  expr = flattenobjects({ a = { b = 1 }, "a.b" = 2 })
  want = { "a.b" = 1, "a\\.b" = 2 }
}

case "flatten/collision without escaping" {
  expr  = flattenobjects({ a = { b = 1 }, "a.b" = 2 }, { escape = false })
  error = ["a.b"]
}

case "flatten/marked and unknown leaves" {
  expr = flattenobjects({ a = { p = sensitive("s"), id = unknown("") } })
  want = { "a.p" = sensitive("s"), "a.id" = unknown("") }
}

case "flatten/marked container" {
  expr = flattenobjects({ a = sensitive({ p = "s" }), b = 1 })
  want = sensitive({ "a.p" = "s", b = 1 })
}

case "flatten/unflatten" {
  expr = unflattenobjects({ "a[0].b" = 1, "a[1]" = 2, "c\\.d" = 3 }, { lists = "brackets" })
  want = { a = [{ b = 1 }, 2], "c.d" = 3 }
}

case "flatten/unflatten a leaf that is also a parent" {
  expr  = unflattenobjects({ net = 1, "net.id" = 2 })
  error = ["net"]
}

case "flatten/unflatten a gap" {
  expr  = unflattenobjects({ "rows[999999999]" = 1 }, { lists = "brackets" })
  error = ["rows"]
}

case "flatten/each" {
  expr = flatteneach({ net = { subs = { a = { size = 24 } } }, bare = {}, off = { subs = null } }, "*.subs.*", { separator = "/" })
  want = { "net/a" = { keys = ["net", "a"], value = { size = 24 } } }
}

case "flatten/each by key" {
  expr = flatteneach([{ name = "web", ports = [{ name = "http", n = unknown(0) }] }], "*.ports.*", { key = "name" })
  want = { "web.http" = { keys = ["web", "http"], value = { name = "http", n = unknown(0) } } }
}

case "flatten/each over a set" {
  expr = flatteneach({ ops = toset(["r", "w"]) }, "*.*")
  want = { "ops.r" = { keys = ["ops", "r"], value = "r" }, "ops.w" = { keys = ["ops", "w"], value = "w" } }
}

case "flatten/only what would be misread is escaped" {
  expr = flattenobjects({ a_ = { _b = 1, c_ = 2, d___e = 3, "x[0]" = 4 } }, { separator = "__" })
  want = { "a\\____b" = 1, "a\\___c_" = 2, "a\\___d_\\__e" = 3, "a\\___x[0]" = 4 }
}

case "flatten/an accent is kept apart from the separator" {
  expr = flattenobjects({ x = { "\u0301" = 1 }, "xé" = 2 }, { separator = "e" })
  want = { "xe\\\u0301" = 1, "xé" = 2 }
}

case "flatten/collision after normalisation" {
  expr  = flattenobjects({ x = { "\u0301" = 1 }, "xé" = 2 }, { separator = "e", escape = false })
  error = ["\"xé\" repeats"]
}

case "flatten/collision under a mark" {
  expr  = flattenobjects({ a = sensitive({ swordfish = { b = 1 }, "swordfish.b" = 2 }) }, { escape = false })
  error = ["repeats"]
  hides = ["swordfish"]
}

case "flatten/a backslash can be the separator" {
  expr = flattenobjects({ HKLM = { Software = 1 } }, { separator = "\\" })
  want = { "HKLM\\Software" = 1 }
}

case "flatten/but then cannot escape itself" {
  expr  = flattenobjects({ "a\\b" = 1 }, { separator = "\\" })
  error = ["choose another separator"]
}

case "flatten/an unknown map hides keys" {
  expr = flattenobjects({ a = unknown(tomap({ k = "" })), b = sensitive(1) })
  want = sensitive(unknown(null))
}

case "flatten/unless it lies at the depth" {
  expr = flattenobjects({ a = { m = unknown(tomap({ k = "" })) } }, { depth = 2 })
  want = { "a.m" = unknown(null) }
}

case "flatten/a set is a leaf" {
  expr  = flattenobjects({ s = toset(["x"]), l = ["x"] }, { lists = "index" })
  want  = { s = toset(["x"]), "l.0" = "x" }
  exact = true
}

case "flatten/empty separator" {
  expr  = flattenobjects({}, { separator = "" })
  error = ["at separator: expected a string that is not empty"]
}

case "flatten/options twice" {
  expr  = flattenobjects({}, {}, {})
  error = ["at most one object of options"]
}

case "flatten/unflatten numeric keys" {
  expr  = unflattenobjects({ "a.0" = "x", "a.1" = "y", "b.1" = "z", "c.00" = 1 }, { lists = "index" })
  want  = { a = ["x", "y"], b = { "1" = "z" }, c = { "00" = 1 } }
  exact = true
}

case "flatten/unflatten to a depth" {
  expr = unflattenobjects({ "a.b.c" = 1 }, { depth = 2 })
  want = { a = { "b.c" = 1 } }
}

case "flatten/unflatten two spellings of one path" {
  expr  = unflattenobjects({ "a=b" = 1, "a\\=b" = 2 }, { lists = "brackets" })
  error = ["at [\"a=b\"]: two keys spell this path"]
}

case "flatten/unflatten a list that is also an object" {
  expr  = unflattenobjects({ "a[0]" = 1, "a.b" = 2 }, { lists = "brackets" })
  error = ["at a:", "a list or an object"]
}

case "flatten/unflatten a bad index" {
  expr  = unflattenobjects({ "a[x]" = 1 }, { lists = "brackets" })
  error = ["in the key \"a[x]\"", "expected an index"]
}

case "flatten/unflatten hides keys under a mark" {
  expr  = unflattenobjects(sensitive({ swordfish = 1, "swordfish.id" = 2 }))
  error = ["a leaf or a parent"]
  hides = ["swordfish"]
}

case "flatten/unflatten keeps marks and unknowns on leaves" {
  expr = unflattenobjects({ "a.p" = sensitive("s"), "a.id" = unknown(null) })
  want = { a = { p = sensitive("s"), id = unknown(null) } }
}

case "flatten/each keeps keys known and unmarked" {
  expr = flatteneach({ a = { x = sensitive({ p = 1 }), y = unknown(null), z = null } }, "*.*")
  want = { "a.x" = { keys = ["a", "x"], value = sensitive({ p = 1 }) }, "a.y" = { keys = ["a", "y"], value = unknown(null) }, "a.z" = { keys = ["a", "z"], value = null } }
}

case "flatten/each with a marked key" {
  expr = flatteneach([{ name = sensitive("s") }], "*", { key = "name" })
  want = sensitive({ s = { keys = ["s"], value = { name = sensitive("s") } } })
}

case "flatten/each with an unknown key" {
  expr = flatteneach([{ name = unknown("") }], "*", { key = "name" })
  want = unknown(null)
}

case "flatten/each through an index, with a list of steps" {
  expr = flatteneach({ "x.io" = [{ a = 1 }, { b = 2 }] }, ["x.io", 1, "*"])
  want = { b = { keys = ["b"], value = 2 } }
}

case "flatten/each with a star on a primitive" {
  expr  = flatteneach({ net = { subs = "none" } }, "*.subs.*")
  error = ["at net.subs:", "found a string"]
}

case "flatten/each with a repeated key" {
  expr  = flatteneach([{ name = "a" }, { name = "a" }], "*", { key = "name" })
  error = ["at [1]: the key \"a\" repeats"]
}

case "flatten/each with an element that lacks the key" {
  expr  = flatteneach([{ id = 1 }], "*", { key = "name" })
  error = ["at [0]: expected the attribute \"name\""]
}

case "flatten/each over a set of objects needs the key" {
  expr  = flatteneach(toset([{ id = 1 }]), "*")
  error = ["option \"key\""]
}

case "flatten/each with a double star" {
  expr  = flatteneach({}, "**.*")
  error = ["no \"**\""]
}

case "flatten/each over a set whose names are known" {
  expr = flatteneach(toset([{ name = "a", id = unknown("") }, { name = "b", id = unknown("") }]), "*", { key = "name" })
  want = { a = { keys = ["a"], value = { name = "a", id = unknown("") } }, b = { keys = ["b"], value = { name = "b", id = unknown("") } } }
}

case "flatten/each over a set whose elements may turn out to be one" {
  expr = flatteneach(toset([{ name = "a", id = unknown("") }, { name = "a", id = "x" }]), "*", { key = "name" })
  want = unknown(null)
}

case "flatten/collision with a key under a mark" {
  expr  = flattenobjects({ a = sensitive({ swordfish = 1 }), "a.swordfish" = 2 }, { escape = false })
  error = ["repeats"]
  hides = ["swordfish"]
}
