# Layers

case "layers/origins" {
  expr = mergeorigins({ lists = "append" }, [{ db = { host = "a", port = 1 }, l = [1] }, null, { db = { port = 2 }, l = [2], none = {} }])
  want = { db = { host = 0, port = 2 }, l = [0, 2], none = 2 }
}

case "layers/origins by name" {
  expr = mergeorigins({ names = ["base", "prod"] }, { a = { x = 1 }, pw = "old" }, { pw = sensitive("new") })
  want = { a = { x = "base" }, pw = "prod" }
}

case "layers/names in errors" {
  expr  = deepmergewith({ conflicts = "error", names = ["base.yaml", "prod.yaml"] }, { a = 1 }, { a = 2 })
  error = ["base.yaml", "prod.yaml"]
}

case "layers/names in the report" {
  expr = mergeconflicts({ names = ["x", "y"] }, { a = 1 }, { a = 2 })
  want = [{ path = ["a"], winner = "y", overridden = ["x"] }]
}

case "layers/texts beside objects" {
  expr = deepmergewith({ decode = "json" }, ["{\"a\":{\"x\":1}}", "", { a = { y = 2 } }])
  want = { a = { x = 1, y = 2 } }
}

case "layers/yaml texts" {
  expr = deepmergewith({ decode = "yaml" }, "a:\n  x: 1\n---\n", "# nothing\n", "a: {y: 2}")
  want = { a = { x = 1, y = 2 } }
}

case "layers/prepend" {
  expr = deepmergewith({ lists = "prepend" }, { l = [1] }, { l = [2] }, { l = [3] })
  want = { l = [3, 2, 1] }
}

case "layers/delete an element and a key" {
  expr = deepmergewith({ directives = true, lists = "by_key", key = "name" }, { env = [{ name = "A" }, { name = "B" }], probe = { port = 1 } }, { env = [{ name = "A", "$patch" = "delete" }], probe = { "$patch" = "delete" } })
  want = { env = [{ name = "B" }] }
}

case "layers/replace an object and clear a list" {
  expr = deepmergewith({ directives = true, lists = "append" }, { o = { a = 1 }, l = [1] }, { o = { "$patch" = "replace", b = 2 }, l = [{ "$patch" = "replace" }] })
  want = { o = { b = 2 }, l = [] }
}

case "layers/directives are off by default" {
  expr = deepmerge({ o = { a = 1 } }, { o = { "$patch" = "delete" } })
  want = { o = { a = 1, "$patch" = "delete" } }
}

case "layers/defaults for every element" {
  expr = deepdefaults({ nets = [{ name = "a" }, { name = "b", mtu = 9000 }, { name = "c", mtu = null }] }, { region = "eu", nets = { "*" = { mtu = 1500 } }, hosts = { "*" = { size = 1 } } })
  want = { region = "eu", nets = [{ name = "a", mtu = 1500 }, { name = "b", mtu = 9000 }, { name = "c", mtu = 1500 }] }
}

case "layers/defaults never override" {
  expr = deepdefaults({ a = false, b = "", c = [], d = sensitive(0) }, { a = true, b = "x", c = [1], d = 1 })
  want = { a = false, b = "", c = [], d = sensitive(0) }
}

case "layers/compact" {
  expr = deepcompact({ a = null, s = "", c = [{ name = "w", probe = null }, null], o = { x = null } })
  want = { s = "", c = [{ name = "w" }, null], o = {} }
}

case "layers/null and empty are the same once compacted" {
  expr = deepcompact({ id = 1, note = "", tags = { a = null } }, { empty = true }) == deepcompact({ id = 1, note = null }, { empty = true })
  want = true
}

case "layers/yaml documents" {
  expr = yamldocuments("---\na: 1\n---\n# none\n---\nb: 9007199254740993\n---\n")
  want = [{ a = 1 }, { b = 9007199254740993 }]
}

case "layers/yaml scalars keep their text" {
  expr = yamldocuments("on: push\ncountry: NO\nVersion: 2012-10-17\nmode: 0400\ntag: |-\n  1.10\nblank: |\n")
  want = [{ on = "push", country = "NO", Version = "2012-10-17", mode = 256, tag = "1.10", blank = "" }]
}

case "layers/yaml merge keys" {
  expr = yamldocuments("a: &a {k: 1, p: 1}\nb: &b {k: 2}\nc:\n  p: 8080\n  <<: [*a, *b]\n")[0].c
  want = { k = 1, p = 8080 }
}

case "layers/yaml repeated key" {
  expr  = yamldocuments("db:\n  a: 1\ndb:\n  b: 2\n")
  error = ["db", "line 3"]
}

case "layers/each with a key for each star, and parents" {
  expr = flatteneach([{ name = "t", nodes = [{ id = 7 }] }], "*.nodes.*", { key = ["name", "id"], parents = true })
  want = { "t.7" = { keys = ["t", "7"], value = { id = 7 }, parents = [{ name = "t", nodes = [{ id = 7 }] }] } }
}

case "layers/origins in a set follow its order" {
  expr  = mergeorigins({ lists = "append" }, { l = toset(["c", "b"]) }, { l = toset(["a", "b"]) })
  want  = { l = [1, 0, 0] }
  exact = true
}

case "layers/origins of sets that meet a list" {
  expr = mergeorigins({ lists = "prepend" }, { l = toset(["c", "b"]) }, { l = toset(["a", "b"]) }, { l = ["z"] })
  want = { l = [2, 1, 0, 0] }
}

case "layers/origins of a marked object" {
  expr = mergeorigins({}, { a = { x = 1 } }, { a = sensitive({ y = 1 }), b = sensitive({ y = 1 }) })
  want = { a = sensitive({ x = 0, y = 1 }), b = 1 }
}

case "layers/origins of unknowns" {
  expr = mergeorigins({}, { a = 1 }, { id = unknown(""), o = unknown({ x = 1 }) })
  want = { a = 0, id = 1, o = unknown(null) }
}

case "layers/origins of nothing" {
  expr  = mergeorigins({}, {}, null)
  want  = {}
  exact = true
}

case "layers/too few names" {
  expr  = deepmergewith({ names = ["a"] }, [{}, null])
  error = ["1 names and 2 sources"]
}

case "layers/names of bad texts" {
  expr  = deepmergewith({ names = ["a.yaml", "b.yaml"], decode = "yaml" }, ["a: 1", "b: 1\n c: 2"])
  error = ["at [1]: in source \"b.yaml\": line 2, column 3"]
}

case "layers/marked names stay out of errors" {
  expr  = deepmergewith({ conflicts = "error", names = ["a", sensitive("swordfish")] }, { a = 1 }, { a = 2 })
  error = ["sources 0 and 1"]
  hides = ["swordfish"]
}

case "layers/several yaml documents as one source" {
  expr  = deepmergewith({ decode = "yaml" }, "a: 1\n---\nb: 2\n")
  error = ["line 3", "yamldocuments"]
}

case "layers/a text that holds a list" {
  expr  = deepmergewith({ decode = "yaml" }, "- a")
  error = ["line 1", "mapping", "list"]
}

case "layers/a text without decode" {
  expr  = deepmergewith({}, "{}")
  error = ["found a string"]
}

case "layers/a marked text marks the result" {
  expr = deepmergewith({ decode = "json" }, "{}", sensitive("{\"a\": 1}"))
  want = sensitive({ a = 1 })
}

case "layers/directives that meet nothing" {
  expr = deepmergewith({ directives = true, lists = "by_key", key = "name" }, {}, { a = { "$patch" = "delete" }, l = [{ name = "x", "$patch" = "delete" }, { name = "y", o = { "$patch" = "replace", k = 1 } }], m = { "$patch" = "merge" } })
  want = { l = [{ name = "y", o = { k = 1 } }], m = {} }
}

case "layers/the first source has no directives" {
  expr = deepmergewith({ directives = true }, { a = { "$patch" = "delete" } }, {})
  want = { a = { "$patch" = "delete" } }
}

case "layers/an element that is deleted and added again is new" {
  expr = deepmergewith({ directives = true, lists = "by_key", key = "name" }, { l = [{ name = "a", x = 1 }, { name = "b" }] }, { l = [{ name = "a", y = 2 }, { name = "a", "$patch" = "delete" }] })
  want = { l = [{ name = "b" }, { name = "a", y = 2 }] }
}

case "layers/delete in a list without keys" {
  expr  = deepmergewith({ directives = true, lists = "append" }, {}, { l = [{ name = "a", "$patch" = "delete" }] })
  error = ["at l:", "by_key"]
}

case "layers/delete without the key" {
  expr  = deepmergewith({ directives = true, lists = "by_key", key = "name" }, { l = [{ name = "a" }] }, { l = [{ "$patch" = "delete" }] })
  error = ["at l:", "to delete", "name"]
}

case "layers/an unknown directive" {
  expr  = deepmergewith({ directives = true }, {}, { a = [{ "$patch" = "remove" }] })
  error = ["at a[0]:", "\"delete\", \"replace\" or \"merge\""]
}

case "layers/a directive beats conflicts" {
  expr = deepmergewith({ directives = true, conflicts = "error" }, { a = { x = 1 }, b = 1 }, { a = { "$patch" = "replace", x = 2 }, b = { "$patch" = "delete" } })
  want = { a = { x = 2 } }
}

case "layers/replace a whole source" {
  expr = mergeorigins({ directives = true }, { a = 1 }, { "$patch" = "replace", b = 1 }, { c = 1 })
  want = { b = 1, c = 2 }
}

case "layers/delete a whole source" {
  expr  = deepmergewith({ directives = true }, { a = 1 }, { "$patch" = "delete" })
  error = ["source 1", "top"]
}

case "layers/a deletion is reported" {
  expr = mergeconflicts({ directives = true, lists = "by_key", key = "name" }, { l = [{ name = "a" }] }, { l = [{ name = "a", "$patch" = "delete" }] })
  want = [{ path = ["l", "0"], winner = 1, overridden = [0] }]
}

case "layers/an unknown map may be a directive" {
  expr = deepmergewith({ directives = true }, { o = {}, n = 1 }, { o = { tags = unknown(tomap({ a = "" })) }, id = unknown("") })
  want = { o = unknown(null), n = 1, id = unknown("") }
}

case "layers/named defaults come before the star" {
  expr = deepdefaults({ b = {} }, { a = { n = 1 }, "*" = { n = 2, m = 3 } })
  want = { a = { n = 1, m = 3 }, b = { n = 2, m = 3 } }
}

case "layers/stars alone create nothing" {
  expr = deepdefaults({ n = null }, { a = { b = { "*" = 1 } }, n = { "*" = 1 }, e = {}, z = null })
  want = { n = null, e = {}, z = null }
}

case "layers/a filled list stays a list" {
  expr  = deepdefaults(tolist([{ a = 1 }]), { "*" = { b = 2 } })
  want  = tolist([{ a = 1, b = 2 }])
  exact = true
}

case "layers/a marked null marks its default" {
  expr = deepdefaults({ a = sensitive(null) }, { a = 1, b = sensitive(2) })
  want = { a = sensitive(1), b = sensitive(2) }
}

case "layers/an unknown that may be null keeps its key and type" {
  expr  = deepdefaults({ a = unknown("") }, { a = "x" })
  want  = { a = unknown("") }
  exact = true
}

case "layers/compact keeps the types that it can" {
  expr  = deepcompact({ m = tomap({ a = null, b = "x" }), l = tolist([{ a = 1, b = null }]), s = toset(["x"]) })
  want  = { m = tomap({ b = "x" }), l = tolist([{ a = 1 }]), s = toset(["x"]) }
  exact = true
}

case "layers/compact loses no element of a set" {
  expr = length(deepcompact(toset([{ a = "" }, { a = null }]), { empty = true }))
  want = 2
}

case "layers/compact and unknowns" {
  expr = deepcompact({ a = { id = unknown("") }, b = { id = notnull(unknown("")), x = null }, l = [unknown("")] })
  want = { a = unknown(null), b = { id = unknown("") }, l = [unknown("")] }
}

case "layers/a marked null marks what lost it" {
  expr = deepcompact({ o = { a = sensitive(null), b = 1 }, p = sensitive("s") })
  want = { o = sensitive({ b = 1 }), p = sensitive("s") }
}

case "layers/yaml numbers are exact" {
  expr  = yamldocuments("[0.1, 123456789012345678901234567890, 0x1f, 0o17, 1_000, -0b11, 1e3, !!str 1, '1', ~, True]")[0]
  want  = [0.1, 123456789012345678901234567890, 31, 15, "1_000", "-0b11", 1000, "1", "1", null, true]
  exact = true
}

case "layers/yaml keys keep their text" {
  expr = yamldocuments("1.10: a\n0x1: b\n~: c\n\"<<\": d")[0]
  want = { "1.10" = "a", "0x1" = "b", "~" = "c", "<<" = "d" }
}

case "layers/yaml as people save it" {
  expr = yamldocuments("\ufeff# c\r\na: |\r\n  x\r\n  y\r\nb: Zu\u0308rich\r\n")
  want = [{ a = "x\ny\n", b = "Zürich" }]
}

case "layers/yaml with only comments" {
  expr = [yamldocuments("# c\n"), yamldocuments(""), yamldocuments("\ufeff"), yamldocuments("null")]
  want = [[], [], [], [null]]
}

case "layers/yaml unknown tag" {
  expr  = yamldocuments("a: 1\nb: !Ref x")
  error = ["line 2", "!Ref"]
}

case "layers/yaml alias in its own anchor" {
  expr  = yamldocuments("a: &x [*x]")
  error = ["line 1"]
}

case "layers/yaml with a tab" {
  expr  = yamldocuments("a:\n\tb: 1")
  error = ["line 2, column 1", "tab"]
}

case "layers/yaml with a control character" {
  expr  = yamldocuments("a: 1\nb: \u0001")
  error = ["line 2", "control"]
}

case "layers/yaml errors hide a marked text" {
  expr  = yamldocuments(sensitive("a: 1\nb: *swordfish"))
  error = ["line 2"]
  hides = ["swordfish"]
}

case "layers/each with no key for one star" {
  expr = keys(flatteneach({ m = [{ id = 7 }] }, "*.*", { key = [null, "id"] }))
  want = ["m.7"]
}

case "layers/each with too few keys" {
  expr  = flatteneach({}, "*.*", { key = ["id"] })
  error = ["1 keys and 2 stars"]
}

case "layers/a deletion inside a list that is replaced" {
  expr  = deepmergewith({ directives = true, lists = "by_key", key = "name" }, { rules = [{ env = [{ name = "A" }, { name = "B" }] }] }, { rules = [{ env = [{ name = "A", "$patch" = "delete" }] }] })
  error = ["at rules:", "deletes something further in"]
}

case "layers/a directive that is not obeyed is refused" {
  expr  = deepmergewith({ directives = true }, {}, { "$schema" = 1, a = { "$retainKeys" = ["x"] } })
  error = ["at a[\"$retainKeys\"]", "$patch"]
}

case "layers/a repeated key in a json text" {
  expr  = deepmergewith({ decode = "json" }, ["{}", "{\"a\": 1, \"a\": 2}"]...)
  error = ["in source 1: line 1, column 10", "repeats"]
}

case "layers/a list in place of the defaults" {
  expr  = deepdefaults({ a = 1 }, yamldocuments("b: 2"))
  error = ["expected an object", "a list"]
}

case "layers/an unknown object is a default like any other" {
  expr  = deepdefaults({ a = 1 }, { o = unknown({ x = 1 }) })
  want  = { a = 1, o = unknown({ x = 1 }) }
  exact = true
}

case "layers/an origin that depends on a marked null is marked" {
  expr = mergeorigins({ empty_as_null = true }, { a = null, b = sensitive(null) }, { a = sensitive(tostring(null)), b = null })
  want = { a = sensitive(1), b = sensitive(0) }
}
