# deepmerge, deepmergewith, mergeconflicts

case "deep/nested" {
  expr = deepmerge([{ a = { x = 1, y = { p = 1 } } }, { a = { y = { q = 2 } } }])
  want = { a = { x = 1, y = { p = 1, q = 2 } } }
}

case "deep/empty values override" {
  expr = deepmerge({ a = true, b = 1, c = "x", d = [1], e = 1, f = { k = 1 } }, { a = false, b = 0, c = "", d = [], e = null, f = {} })
  want = { a = false, b = 0, c = "", d = [], e = null, f = { k = 1 } }
}

case "deep/a primitive cuts off what came before" {
  expr = deepmerge({ a = { x = 1 } }, { a = 5 }, { a = { y = 2 } })
  want = { a = { y = 2 } }
}

case "deep/untouched subtree keeps its type" {
  expr  = deepmerge({ a = { s = toset(["x"]) } }, { a = { n = 9007199254740993 } })
  want  = { a = { s = toset(["x"]), n = 9007199254740993 } }
  exact = true
}

case "deep/no coercion" {
  expr  = deepmerge({ t = tomap({ a = "x" }) }, { t = tomap({ b = 1 }) })
  want  = { t = { a = "x", b = 1 } }
  exact = true
}

case "deep/unknown leaf" {
  expr = deepmerge({ a = { x = 5 } }, { a = { y = unknown("") } })
  want = { a = { x = 5, y = unknown("") } }
}

case "deep/unknown map spoils only its place" {
  expr = deepmerge({ a = unknown(tomap({ k = "" })), b = 1 }, { a = { x = "1" } })
  want = { a = unknown(null), b = 1 }
}

case "deep/overridden unknown disappears" {
  expr = deepmerge({ a = unknown(null) }, { a = 1 })
  want = { a = 1 }
}

case "deep/marked leaf" {
  expr = deepmerge({ db = { user = "n", pass = "o" } }, { db = { pass = sensitive("s") } })
  want = { db = { user = "n", pass = sensitive("s") } }
}

case "deep/marked container" {
  expr = deepmerge({ db = { user = "n" }, z = 1 }, { db = sensitive({ pass = "s" }) })
  want = { db = sensitive({ user = "n", pass = "s" }), z = 1 }
}

case "deep/skip nulls" {
  expr = deepmergewith({ nulls = "skip" }, { r = { label = "L", x = null } }, { r = { label = null, id = 7 } })
  want = { r = { label = "L", x = null, id = 7 } }
}

case "deep/delete nulls" {
  expr = deepmergewith({ nulls = "delete" }, { a = 1, keep = null }, { a = null, b = { c = null, d = [null] } })
  want = { keep = null, b = { d = [null] } }
}

case "deep/empty as null" {
  expr = deepmergewith({ nulls = "skip", empty_as_null = true }, { a = "x" }, { a = "", b = "" })
  want = { a = "x", b = "" }
}

case "deep/null and empty string conflict" {
  expr  = deepmergewith({ conflicts = "error" }, { note = null }, { note = "" })
  error = ["note"]
}

case "deep/unless they count as one" {
  expr = deepmergewith({ conflicts = "error", empty_as_null = true }, { note = null }, { note = "" })
  want = { note = null }
}

case "deep/append with skipped nulls" {
  expr = deepmergewith({ lists = "append", nulls = "skip" }, { l = [1] }, { l = null }, { l = [] }, { l = ["a"] })
  want = { l = [1, "a"] }
}

case "deep/union" {
  expr = deepmergewith({ lists = "union" }, { l = [1, 2, { a = [1] }] }, { l = [1, "2", { a = tolist([1]) }] })
  want = { l = [1, 2, { a = [1] }, "2"] }
}

case "deep/union that compared a marked value" {
  expr = deepmergewith({ lists = "union" }, { l = ["a"], z = 1 }, { l = [sensitive("a")] })
  want = { l = sensitive(["a"]), z = 1 }
}

case "deep/by index" {
  expr = deepmergewith({ lists = "by_index" }, { l = [{ a = 1 }] }, { l = [{ b = 2 }, 3] })
  want = { l = [{ a = 1, b = 2 }, 3] }
}

case "deep/by key" {
  expr = deepmergewith({ lists = "by_key", key = "name" }, { c = [{ name = "w", port = 1, args = ["a"] }] }, { c = [{ name = "x" }, { name = "w", args = ["b"] }] })
  want = { c = [{ name = "w", port = 1, args = ["b"] }, { name = "x" }] }
}

case "deep/by key with an element that lacks it" {
  expr  = deepmergewith({ lists = "by_key", key = "name" }, { pods = [{ name = "w" }] }, { pods = [{ name = "x" }, { port = 1 }] })
  error = ["pods", "name"]
}

case "deep/first wins" {
  expr = deepmergewith({ conflicts = "first" }, { a = { x = 1 } }, { a = 5 }, { a = { x = 2, y = 3 } })
  want = { a = { x = 1, y = 3 } }
}

case "deep/equal values are no conflict" {
  expr = deepmergewith({ conflicts = "error", depth = 1 }, [{ effect = { d = "Audit" } }, { effect = { d = "Audit" } }])
  want = { effect = { d = "Audit" } }
}

case "deep/conflict hides marked keys" {
  expr  = deepmergewith({ conflicts = "error" }, { db = sensitive({ swordfish = 1 }) }, { db = sensitive({ swordfish = 2 }) })
  error = ["db"]
  hides = ["swordfish"]
}

case "deep/mismatch" {
  expr  = deepmergewith({ mismatches = "error" }, { net = { cidr = ["a"] } }, { net = { cidr = "a" } })
  error = ["net.cidr"]
}

case "deep/ignore case" {
  expr = deepmergewith({ ignore_case = true }, { ruleId = { a = 1 } }, { RuleId = { b = 2 } })
  want = { ruleId = { a = 1, b = 2 } }
}

case "deep/depth" {
  expr = deepmergewith({ depth = 2 }, { p = { a = { x = 1 }, b = 1 } }, { p = { a = { y = 2 } } })
  want = { p = { a = { y = 2 }, b = 1 } }
}

case "deep/rules" {
  expr = deepmergewith({ rules = [{ path = "**.ids", lists = "append" }, { path = ["m", "x.io"], objects = "replace" }] }, { a = { ids = [1], zones = [1] }, m = { "x.io" = { p = 1 } } }, { a = { ids = [2], zones = [2] }, m = { "x.io" = { q = 2 } } })
  want = { a = { ids = [1, 2], zones = [2] }, m = { "x.io" = { q = 2 } } }
}

case "deep/misspelled option" {
  expr  = deepmergewith({ list = "append" }, {})
  error = ["list", "lists"]
}

case "deep/conflict report" {
  expr = mergeconflicts({ depth = 1 }, [{ effect = { d = "Deny" }, z = 1 }, null, { effect = { d = "Audit" } }, { effect = { d = "Audit" }, z = 1 }])
  want = [{ path = ["effect"], winner = 3, overridden = [0] }]
}

case "deep/one source passes through with its type" {
  expr  = deepmerge([null, tomap({ a = { x = 1 } })])
  want  = tomap({ a = { x = 1 } })
  exact = true
}

case "deep/maps of one primitive type stay a map" {
  expr  = deepmerge({ t = tomap({ a = "x" }) }, { t = tomap({ b = "y" }) })
  want  = { t = tomap({ a = "x", b = "y" }) }
  exact = true
}

case "deep/lists of one type stay a list, and sets a set" {
  expr  = deepmergewith({ lists = "append" }, { l = tolist([1]), s = toset([2]) }, { l = tolist([1]), s = toset([1, 2]) })
  want  = { l = tolist([1, 1]), s = toset([1, 2]) }
  exact = true
}

case "deep/an unknown object whose keys are all overridden disappears" {
  expr  = deepmerge({ a = unknown({ x = 0 }) }, { a = { x = 1 } })
  want  = { a = { x = 1 } }
  exact = true
}

case "deep/an unknown object that may be null may cut off what came before" {
  expr = deepmerge({ a = { y = 1 } }, { a = unknown({ x = 0 }) }, { a = { x = 1 } })
  want = { a = unknown(null) }
}

case "deep/an unknown object that is not null merges" {
  expr  = deepmerge({ a = { y = 1 } }, { a = notnull(unknown({ x = 0 })) })
  want  = { a = { x = unknown(0), y = 1 } }
  exact = true
}

case "deep/an unknown that may be skipped keeps its type" {
  expr  = deepmergewith({ nulls = "skip" }, { a = "x", b = null, c = unknown("") }, { a = unknown(""), b = unknown(""), c = null })
  want  = { a = unknown(""), b = unknown(""), c = unknown("") }
  exact = true
}

case "deep/an unknown that may delete its key spoils the parent" {
  expr = deepmergewith({ nulls = "delete" }, { a = { x = 1 }, b = 1 }, { a = { x = unknown(0) } })
  want = { a = unknown(null), b = 1 }
}

case "deep/an unknown is no conflict yet" {
  expr  = deepmergewith({ conflicts = "error" }, { a = 1 }, { a = unknown(0) })
  want  = { a = unknown(0) }
  exact = true
}

case "deep/an unknown element can be appended" {
  expr = deepmergewith({ lists = "append" }, { l = ["a"] }, { l = [unknown("")] })
  want = { l = ["a", unknown("")] }
}

case "deep/but it may be a duplicate" {
  expr  = deepmergewith({ lists = "union" }, { l = tolist(["a"]), z = 1 }, { l = tolist([unknown("")]) })
  want  = { l = unknown(tolist([""])), z = 1 }
  exact = true
}

case "deep/unknown options" {
  expr = deepmergewith({ lists = unknown("") }, { a = sensitive(1) })
  want = sensitive(unknown(null))
}

case "deep/marked options mark the result" {
  expr = deepmergewith({ lists = sensitive("append") }, { l = [1] }, { l = [2] })
  want = sensitive({ l = [1, 2] })
}

case "deep/marked options stay out of errors" {
  expr  = deepmergewith({ lists = sensitive("swordfish") }, {})
  error = ["\"append\""]
  hides = ["swordfish"]
}

case "deep/a marked null that is skipped marks the survivor" {
  expr = deepmergewith({ nulls = "skip" }, { a = 1, b = 1 }, { a = sensitive(null) })
  want = { a = sensitive(1), b = 1 }
}

case "deep/a marked null that deletes marks the parent" {
  expr = deepmergewith({ nulls = "delete" }, { a = { x = 1 }, b = 1 }, { a = { x = sensitive(null) } })
  want = { a = sensitive({}), b = 1 }
}

case "deep/a marked value that had to agree marks the other" {
  expr = deepmergewith({ conflicts = "error" }, { a = sensitive(1) }, { a = 1 })
  want = { a = sensitive(1) }
}

case "deep/a marked list key marks the list" {
  expr = deepmergewith({ lists = "by_key", key = "n" }, { l = [{ n = sensitive("a"), x = 1 }] }, { l = [{ n = "a" }] })
  want = { l = sensitive([{ n = "a", x = 1 }]) }
}

case "deep/a marked attribute of a keyed element stays put" {
  expr = deepmergewith({ lists = "by_key", key = "n" }, { l = [{ n = "a", x = sensitive(1) }] }, { l = [{ n = "a" }] })
  want = { l = [{ n = "a", x = sensitive(1) }] }
}

case "deep/by several keys" {
  expr = deepmergewith({ lists = "by_key", key = ["port", "proto"] }, { l = [{ port = 53, proto = "tcp" }] }, { l = [{ port = 53, proto = "udp" }, { port = 53, proto = "tcp", x = 1 }] })
  want = { l = [{ port = 53, proto = "tcp", x = 1 }, { port = 53, proto = "udp" }] }
}

case "deep/by key with a key twice" {
  expr  = deepmergewith({ lists = "by_key", key = "n" }, { l = [] }, { l = [{ n = 1 }, { n = 1 }] })
  error = ["at l: in source 1, element [1] has the same \"n\""]
}

case "deep/by key without a key" {
  expr  = deepmergewith({ lists = "by_key" }, {})
  error = ["needs the option \"key\""]
}

case "deep/by index refuses a set" {
  expr  = deepmergewith({ lists = "by_index" }, { l = toset([1]) }, { l = [2] })
  error = ["at l: in source 0", "set"]
}

case "deep/a conflict names the path and both sources" {
  expr  = deepmergewith({ conflicts = "error" }, [{ a = { "x.y" = 1 } }, null], { a = { "x.y" = "1" } })
  error = ["at a[\"x.y\"]: sources 0 and 2 conflict"]
}

case "deep/an error stands even if a later source cuts it off" {
  expr  = deepmergewith({ rules = [{ path = "a.x", conflicts = "error" }] }, { a = { x = 1 } }, { a = { x = 2 } }, { a = 5 })
  error = ["at a.x"]
}

case "deep/keys that differ only in case in one source" {
  expr  = deepmergewith({ ignore_case = true }, { e = { PATH = 1, path = 2 } }, { e = {} })
  error = ["at e: source 0 has both \"PATH\" and \"path\""]
}

case "deep/are fine where nothing merges" {
  expr = deepmergewith({ ignore_case = true }, { e = { PATH = 1, path = 2 } }, { f = 1 })
  want = { e = { PATH = 1, path = 2 }, f = 1 }
}

case "deep/case is ignored beyond ASCII, and in rules" {
  expr = deepmergewith({ ignore_case = true, rules = [{ path = "Été", lists = "append" }] }, { "été" = [1] }, { "ÉTÉ" = [2] })
  want = { "été" = [1, 2] }
}

case "deep/options as a map of strings" {
  expr = deepmergewith(tomap({ depth = 1, ignore_case = true, nulls = "skip" }), { a = { x = 1 } }, { A = { y = 1 } })
  want = { a = { y = 1 } }
}

case "deep/null options are the defaults" {
  expr = deepmergewith(null, { a = { x = 1 } }, { a = { y = 1 } })
  want = { a = { x = 1, y = 1 } }
}

case "deep/bad option value in a rule" {
  expr  = deepmergewith({ rules = [{ path = "a", nulls = "drop" }] }, {})
  error = ["at rules[0]: nulls must be \"replace\", \"skip\" or \"delete\", not \"drop\""]
}

case "deep/rule without a path" {
  expr  = deepmergewith({ rules = [{ lists = "append" }] }, {})
  error = ["at rules[0]: a rule needs a path"]
}

case "deep/depth of zero" {
  expr  = deepmergewith({ depth = 0 }, {})
  error = ["at depth: expected a whole number, 1 or more"]
}

case "deep/sources in place of options" {
  expr  = deepmergewith([{ a = 1 }], {})
  error = ["expected an object of options, but found a list"]
}

case "deep/report of a cut-off object" {
  expr = mergeconflicts({}, { a = { x = 1 } }, { a = { x = 2 } }, { a = 5 })
  want = [{ path = ["a"], winner = 2, overridden = [0, 1] }]
}

case "deep/report never fails on a conflict" {
  expr = mergeconflicts({ conflicts = "error" }, { a = 1, b = { c = 1 } }, { a = 2, b = { c = 2 } })
  want = [{ path = ["a"], winner = 1, overridden = [0] }, { path = ["b", "c"], winner = 1, overridden = [0] }]
}

case "deep/report inside lists sorts indices as numbers" {
  expr = mergeconflicts({ lists = "by_index", conflicts = "first" }, { l = range(11) }, { l = [0, 1, 9, 3, 4, 5, 6, 7, 8, 9, 9] })
  want = [{ path = ["l", "2"], winner = 0, overridden = [1] }, { path = ["l", "10"], winner = 0, overridden = [1] }]
}

case "deep/report of a deletion" {
  expr = mergeconflicts({ nulls = "delete" }, { a = 1 }, { a = null, b = null })
  want = [{ path = ["a"], winner = 1, overridden = [0] }]
}

case "deep/report leaves out skipped nulls" {
  expr = mergeconflicts({ nulls = "skip" }, { a = null }, { a = 1 }, { a = null })
  want = []
}

case "deep/report that compared a marked value" {
  expr = mergeconflicts({}, { a = sensitive(1) }, { a = 1 })
  want = sensitive([])
}

case "deep/report ignores what nothing contests" {
  expr = mergeconflicts({}, { a = 1, s = sensitive(1), u = unknown("") }, { a = 2 })
  want = [{ path = ["a"], winner = 1, overridden = [0] }]
}

case "deep/report that compared an unknown" {
  expr = mergeconflicts({}, { a = 1 }, { a = unknown(0) })
  want = unknown(null)
}

case "deep/a list that a patch adds stands as written, and later ones patch it" {
  expr = deepmergewith({ nulls = "delete", lists = "by_index" }, {}, { l = [{ a = null, b = 1 }] }, { l = [{ b = null }, { c = null }] })
  want = { l = [{ a = null }, {}] }
}

case "deep/typed lists that can no longer be a list keep their unknown leaf" {
  expr = deepmergewith({ lists = "by_index" }, { l = tolist([{ id = "1", env = tomap({ x = {} }) }]) }, { l = tolist([{ id = unknown(""), env = tomap({ y = {} }) }]) })
  want = { l = [{ id = unknown(""), env = { x = {}, y = {} } }] }
}

case "deep/a map in a patch keeps its type while its elements fit" {
  expr  = deepmergewith({ nulls = "delete" }, {}, { m = tomap({ a = { x = 1 }, b = null }) })
  want  = { m = tomap({ a = { x = 1 } }) }
  exact = true
}

case "deep/equal sets are the same data in whatever order they were built" {
  expr = deepmergewith({ conflicts = "error" }, { s = toset([{ a = 123456789011 }, { a = 123456789012 }]) }, { s = toset([{ a = 123456789012 }, { a = 123456789011 }]) }).s == toset([{ a = 123456789011 }, { a = 123456789012 }])
  want = true
}

case "deep/report blames the list that was refused" {
  expr  = mergeconflicts({ lists = "by_index" }, { l = toset([1]) }, { l = [1] }, { l = 5 }, { l = toset([2]) })
  error = ["in source 0"]
}

case "deep/an option that is not a name lists the names" {
  expr  = deepmergewith({ lists = ["append"] }, {})
  error = ["at lists: expected \"replace\", \"append\""]
}
