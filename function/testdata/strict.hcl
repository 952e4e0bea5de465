# Nothing is lost in silence

case "strict/keyed list meets one without the key" {
  expr  = deepmergewith({ lists = "by_key", key = "name" }, { ports = [{ name = "http", port = 80 }] }, { ports = [{ port = 9090 }] })
  error = ["ports", "name"]
}

case "strict/part of a key is missing" {
  expr  = deepmergewith({ lists = "by_key", key = ["port", "protocol"] }, { l = [{ port = 53, protocol = "UDP" }] }, { l = [{ port = 80 }] })
  error = ["protocol"]
}

case "strict/a rule names a key that no element has" {
  expr  = deepmergewith({ rules = [{ path = "env", lists = "by_key", key = "nmae" }] }, { env = [{ name = "A" }] }, { env = [{ name = "B" }] })
  error = ["env", "nmae"]
}

case "strict/key without by_key" {
  expr  = deepmergewith({ key = "name" }, { env = [{ name = "A" }] }, { env = [{ name = "B" }] })
  error = ["key", "by_key"]
}

case "strict/nested key" {
  expr = deepmergewith({ lists = "by_key", key = "metadata.name" }, { l = [{ metadata = { name = "a" }, x = 1 }] }, { l = [{ metadata = { name = "a" }, y = 2 }] })
  want = { l = [{ metadata = { name = "a" }, x = 1, y = 2 }] }
}

case "strict/brackets in a rule" {
  expr = deepmergewith({ rules = [{ path = "c", lists = "by_index" }, { path = "c[*].args", lists = "append" }] }, { c = [{ args = [1] }] }, { c = [{ args = [2] }] })
  want = { c = [{ args = [1, 2] }] }
}

case "strict/a flat key as a pattern" {
  expr = flatteneach({ "x.io" = { k = 1 } }, "x\\.io.*")
  want = { k = { keys = ["k"], value = 1 } }
}

case "strict/malformed path" {
  expr  = flatteneach({ a = [1] }, "*.a[0")
  error = ["["]
}

case "strict/what Helm would misread is escaped" {
  expr = flattenobjects({ a = { "x=y,z" = 1 } }, { lists = "brackets" })
  want = { "a.x\\=y\\,z" = 1 }
}

case "strict/a backslash that escapes nothing" {
  expr  = unflattenobjects({ "C:\\temp" = 1 })
  error = ["escape"]
}

case "strict/an open element type hides no key" {
  expr = keys(mergeall(tomap({ a = { id = unknown(null) } }), tomap({ b = { id = unknown(null) } })))
  want = ["a", "b"]
}

case "strict/trailing comma is named" {
  expr  = mergejson("{\"a\": [1,],\n\"b\": 2}")
  error = ["line 1", "trailing comma"]
}

case "strict/a list without the key meets a keyed one" {
  expr  = deepmergewith({ lists = "by_key", key = "name" }, { l = [1] }, { l = [{ name = "a" }] })
  error = ["at l:", "source 0", "name"]
}

case "strict/two lists without the key are plain values" {
  expr = deepmergewith({ lists = "by_key", key = "name" }, { l = [{ a = 1 }] }, { l = [2] })
  want = { l = [2] }
}

case "strict/also under a rule with a double star" {
  expr = deepmergewith({ rules = [{ path = "**.l", lists = "by_key", key = "name" }] }, { l = [1] }, { l = [2] })
  want = { l = [2] }
}

case "strict/a rule that only changes the key needs it too" {
  expr  = deepmergewith({ lists = "by_key", key = "name", rules = [{ path = "l", key = "prot" }] }, { l = [{ port = 1 }] }, { l = [{ port = 2 }] })
  error = ["at l:", "prot"]
}

case "strict/key in a rule without by_key" {
  expr  = deepmergewith({ rules = [{ path = "l", key = "name" }] }, {})
  error = ["key", "by_key"]
}

case "strict/by_key everywhere with a key only in a rule" {
  expr  = deepmergewith({ lists = "by_key", rules = [{ path = "l", key = "name" }] }, {})
  error = ["needs the option \"key\""]
}

case "strict/a wildcard in a key" {
  expr  = deepmergewith({ lists = "by_key", key = "*.name" }, {})
  error = ["wildcard"]
}

case "strict/a key with a dot in it" {
  expr = deepmergewith({ lists = "by_key", key = "[\"a.b\"]" }, { l = [{ "a.b" = 1, x = 1 }] }, { l = [{ "a.b" = 1, y = 2 }] })
  want = { l = [{ "a.b" = 1, x = 1, y = 2 }] }
}

case "strict/a key through a marked object marks the list" {
  expr = deepmergewith({ lists = "by_key", key = ["m.name", "kind"] }, { l = [{ m = sensitive({ name = "a" }), kind = 1 }] }, { l = [] })
  want = { l = sensitive([{ m = sensitive({ name = "a" }), kind = 1 }]) }
}

case "strict/a rule below the depth" {
  expr  = deepmergewith({ depth = 1, rules = [{ path = "a.b", lists = "append" }] }, {})
  error = ["rules[0]", "depth"]
}

case "strict/an escaped dot in a rule" {
  expr = deepmergewith({ rules = [{ path = "labels.a\\.b", lists = "append" }] }, { labels = { "a.b" = [1] } }, { labels = { "a.b" = [2] } })
  want = { labels = { "a.b" = [1, 2] } }
}

case "strict/the key that is a star" {
  expr = flatteneach({ "*" = { a = 1 }, b = { c = 2 } }, "\\*.*")
  want = { a = { keys = ["a"], value = 1 } }
}

case "strict/half a wildcard" {
  expr  = deepmergewith({ rules = [{ path = "con*", lists = "append" }] }, {})
  error = ["con*", "whole step"]
}

case "strict/a pattern that forgets a star" {
  expr  = flatteneach({ nets = [{ subs = { a = 1 } }] }, "nets.subs.*")
  error = ["at nets:", "\"*\" before \"subs\""]
}

case "strict/a list that is merely another branch" {
  expr = flatteneach({ zones = ["a"], net = { subs = { a = 1 } } }, "*.subs.*")
  want = { "net.a" = { keys = ["net", "a"], value = 1 } }
}

case "strict/an index into a set" {
  expr  = flatteneach({ a = toset(["x"]) }, "*[0]")
  error = ["at a:", "set"]
}

case "strict/a nested key for each" {
  expr = keys(flatteneach([{ metadata = { name = "a" } }], "[*]", { key = "metadata.name" }))
  want = ["a"]
}

case "strict/a Windows path without escaping" {
  expr = unflattenobjects({ "C:\\temp" = 1 }, { escape = false })
  want = { "C:\\temp" = 1 }
}

case "strict/what Helm needs escaped comes back" {
  expr = unflattenobjects({ "a.x\\=y\\,z" = 1 }, { lists = "brackets" })
  want = { a = { "x=y,z" = 1 } }
}

case "strict/an open element type hides no key at depth" {
  expr = keys(deepmerge({ t = tomap({ a = unknown(null) }) }, { t = tomap({ b = "x" }) }).t)
  want = ["a", "b"]

  provisional = true
}

case "strict/nor an element" {
  expr = deepmergewith({ lists = "append" }, { l = tolist([{ id = unknown(null) }]) }, { l = tolist([{ id = 1 }]) })
  want = { l = [{ id = unknown(null) }, { id = 1 }] }

  provisional = true
}

case "strict/trailing comma in an object" {
  expr  = jsondecode("{\"a\": 1,\n}")
  error = ["line 1, column 8", "trailing comma"]
}

case "strict/trailing comma in a value that loses" {
  expr  = mergejson("{\"a\": {\"b\": 1, }}", "{\"a\": 1}")
  error = ["line 1, column 14", "trailing comma"]
}

case "strict/comment is named" {
  expr  = jsondecode("{\n  \"a\": 1, // why\n  \"b\": 2\n}")
  error = ["line 2, column 11", "comment"]
}

case "strict/comment before the object" {
  expr  = mergejson("/* c */ {}")
  error = ["line 1, column 1", "comment"]
}

case "strict/comment after the value, under a mark" {
  expr  = jsondecode(sensitive("{} # swordfish"))
  error = ["line 1, column 4", "comment"]
  hides = ["swordfish"]
}

case "strict/an unknown string is no source" {
  expr  = mergeall({}, unknown(""))
  error = ["found a string"]
}

case "strict/sets become one before they meet a list" {
  expr  = deepmergewith({ lists = "append" }, { l = toset(["c", "b"]) }, { l = toset(["a", "b"]) }, { l = ["a"] })
  want  = { l = ["a", "b", "c", "a"] }
  exact = true
}

case "strict/a rule inside lists that do not merge" {
  expr  = deepmergewith({ rules = [{ path = "c[*].env", lists = "append" }] }, { c = [{ env = [1] }] }, { c = [{ env = [2] }] })
  error = ["at c: sources 0 and 1", "by_index"]
}

case "strict/a rule that forgets a star" {
  expr  = deepmergewith({ lists = "by_index", rules = [{ path = "c.env", lists = "append" }] }, { c = [{ env = [1] }] }, { c = [{ env = [2] }] })
  error = ["at c:", "\"*\" before"]
}

case "strict/a rule inside objects that stay whole" {
  expr  = deepmergewith({ rules = [{ path = "a", objects = "replace" }, { path = "a.b", lists = "append" }] }, { a = { b = [1] } }, { a = { b = [2] } })
  error = ["at a:", "keeps them whole"]
}

case "strict/a key where by_key does not reach" {
  expr  = deepmergewith({ rules = [{ path = "a", key = "name" }, { path = "b", lists = "by_key", key = "id" }] }, { a = [{ name = 1 }] }, { a = [{ name = 2 }] })
  error = ["at a:", "by_key"]
}

case "strict/a wildcard says nothing of other lists" {
  expr = deepmergewith({ rules = [{ path = "*.ids", lists = "append" }] }, { zones = [1], a = { ids = [1] } }, { zones = [2], a = { ids = [2] } })
  want = { zones = [2], a = { ids = [1, 2] } }
}

case "strict/a later rule can turn by_key off" {
  expr = deepmergewith({ rules = [{ path = "*", lists = "by_key", key = "name" }, { path = "args", lists = "replace" }] }, { args = [1] }, { args = [2] })
  want = { args = [2] }
}

case "strict/sets lose their duplicates before they meet a list" {
  expr = deepmergewith({ lists = "union", empty_as_null = true }, { l = toset(["x", null]) }, { l = toset([""]) }, { l = [] })
  want = { l = ["x", null] }
}

case "strict/a later source does not hide a rule that cannot be reached" {
  expr  = deepmergewith({ rules = [{ path = "a.pods[*].args", lists = "append" }] }, { a = { pods = [{ args = [1] }] } }, { a = { pods = [{ args = [2] }] } }, { a = null })
  error = ["at a.pods", "their elements do not merge"]
}

case "strict/under directives, merged objects are not promised a type" {
  expr  = [for on in [false, true] : deepmergewith({ directives = on, lists = "append" }, { l = tolist([{ a = 1 }]) }, { l = notnull(unknown(tolist([{ a = 2 }]))) }).l]
  want  = [unknown(tolist([{ a = 1 }])), unknown(null)]
  exact = true
}

case "strict/an unknown decides how a key is spelled" {
  expr = deepmergewith({ ignore_case = true }, { o = unknown({ A = 1 }) }, { o = { a = 2 } })
  want = { o = unknown(null) }
}

case "strict/a skipped null marks nothing once a later value wins" {
  expr = deepmergewith({ nulls = "skip" }, { a = 1 }, { a = sensitive(null) }, { a = 2 })
  want = { a = 2 }
}

case "strict/a null replaces an element, and deletes none" {
  expr = deepmergewith({ nulls = "delete", lists = "by_index" }, { l = [1, 2] }, { l = [null] })
  want = { l = [null, 2] }
}

case "strict/a source that replaces the others hides none of their conflicts" {
  expr  = deepmergewith({ directives = true, conflicts = "error" }, { a = 1 }, { a = 2 }, { "$patch" = "replace" })
  error = ["sources 0 and 1 conflict"]
}

case "strict/a key that keeps two elements apart marks the report" {
  expr = mergeconflicts({ lists = "by_key", key = "n" }, { l = [{ n = sensitive(1) }] }, { l = [{ n = 2 }] })
  want = sensitive([])
}

case "strict/a deletion inside a replacement loses nothing" {
  expr = deepmergewith({ directives = true, depth = 1 }, { a = { x = 1 } }, { a = { b = { "$patch" = "replace", c = { "$patch" = "delete" } } } })
  want = { a = { b = {} } }
}
