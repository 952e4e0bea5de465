# Reviewing layers: lines, additions, ignore, deepdiff and deepset.

case "review/file and line" {
  expr = mergeorigins({ decode = "yaml", lines = true, names = ["base.yaml", "prod.yaml", "code"] }, "db:\n  host: a\n  port: 1\n", "# production\n\ndb:\n  port: 2\n", { n = 1 })
  want = { db = { host = "base.yaml:2", port = "prod.yaml:4" }, n = "code" }
}

case "review/a conflict gives its lines" {
  expr  = deepmergewith({ decode = "json", conflicts = "error" }, "{\n\n\"port\": 1}", "{\n\n\n\n\n\n\"port\": 2}")
  error = ["port", "3", "7"]
}

case "review/lines without names" {
  expr = mergeorigins({ decode = "json", lines = true }, "{\"a\":\n[1,\n {}]}", { b = 1 })
  want = { a = ["0:2", "0:3"], b = 1 }
}

case "review/an alias has the lines of its anchor" {
  expr = mergeorigins({ decode = "yaml", lines = true, names = ["f"] }, "a: &a\n  x: 1\nb: *a\nc:\n  <<: *a\n  y: 2")
  want = { a = { x = "f:2" }, b = { x = "f:2" }, c = { x = "f:2", y = "f:6" } }
}

case "review/lines count the directives that are gone" {
  expr = mergeorigins({ decode = "yaml", lines = true, directives = true, lists = "by_key", key = "n" }, "l: [{n: a}]", "l:\n- {n: a, $patch: delete}\n- n: b")
  want = { l = [{ n = "1:3" }] }
}

case "review/lines need texts" {
  expr  = mergeorigins({ lines = true }, {})
  error = ["lines", "decode"]
}

case "review/an error leads with files and lines" {
  expr  = deepmergewith({ decode = "yaml", names = ["base.yaml", "prod.yaml"], mismatches = "error" }, "a: 1\ndb:\n  x: 1", "db: 1")
  error = ["base.yaml:2 and prod.yaml:1: at db:"]
}

case "review/an element that lacks the key has a line" {
  expr  = deepmergewith({ decode = "yaml", lists = "by_key", key = "n" }, "l: [{n: a}]", "l:\n- n: a\n- m: b")
  error = ["line 3 of source 1"]
}

case "review/a bad directive has a line" {
  expr  = deepmergewith({ decode = "yaml", directives = true }, "a: 1", "\nl:\n- 1\n- $patch: remove")
  error = ["line 4 of source 1"]
}

case "review/conflicts apart from metadata" {
  expr = mergeconflicts({ depth = 1, ignore = ["*.metadata"] }, [{ effect = { type = "String", metadata = { note = "a" } }, days = { type = "Integer" } }, { effect = { type = "String", metadata = { note = "b" } }, days = { type = "String" } }])
  want = [{ path = ["days"], winner = 1, overridden = [0] }]
}

case "review/what is ignored is no conflict, and still merges" {
  expr = deepmergewith({ conflicts = "error", ignore = [["a", "x.y"], "l[*].note"] }, { a = { "x.y" = 1 }, l = [{ n = 1, note = 1 }] }, { a = { "x.y" = [] }, l = [{ n = 1 }] })
  want = { a = { "x.y" = [] }, l = [{ n = 1 }] }
}

case "review/the rest is still a conflict" {
  expr  = deepmergewith({ conflicts = "error", ignore = ["l[*].note"] }, { l = [{ n = 1, note = 1 }] }, { l = [{ n = 2, note = 1 }] })
  error = ["at l:", "conflict"]
}

case "review/ignore leaves union alone" {
  expr = deepmergewith({ lists = "union", ignore = ["**.note"] }, { l = [{ note = 1 }] }, { l = [{ note = 2 }] })
  want = { l = [{ note = 1 }, { note = 2 }] }
}

case "review/an ignored secret or unknown stays out of a report" {
  expr = mergeconflicts({ ignore = ["A", "b"], ignore_case = true }, { a = sensitive(1), b = unknown(1), c = 1 }, { a = 2, b = 2, c = 2 })
  want = [{ path = ["c"], winner = 1, overridden = [0] }]
}

case "review/what is ignored does not order a set" {
  expr = mergeconflicts({ ignore = ["s.*.a"] }, { s = toset([{ a = 1, n = 1 }, { a = 2, n = 2 }]) }, { s = toset([{ a = 4, n = 1 }, { a = 3, n = 2 }]) })
  want = []
}

case "review/a malformed path to ignore" {
  expr  = mergeconflicts({ ignore = ["a", "b["] })
  error = ["at ignore[1]", "malformed"]
}

case "review/a misspelt override" {
  expr  = deepmergewith({ additions = "error" }, { key = { retention_days = 30, size = 1 } }, { key = { retention_day = 7 } })
  error = ["key.retention_day", "retention_days"]
}

case "review/empty and allowed places are open" {
  expr = deepmergewith({ additions = "error", rules = [{ path = "tags", additions = "allow" }] }, { labels = {}, tags = { a = 1 }, extra = null }, { labels = { x = 1 }, tags = { b = 2 } }, { labels = { y = 2 }, extra = { z = 3 } })
  want = { labels = { x = 1, y = 2 }, tags = { a = 1, b = 2 }, extra = { z = 3 } }
}

case "review/a patch for an element that is not there" {
  expr  = deepmergewith({ additions = "error", lists = "by_key", key = "name" }, { apps = [{ name = "web", n = 1 }] }, { apps = [{ name = "wbe", n = 2 }] })
  error = ["apps", "wbe"]
}

case "review/the nearest element is suggested, with the line" {
  expr  = deepmergewith({ additions = "error", decode = "yaml", lists = "by_key", key = "name" }, "apps: [{name: api}, {name: web-ui}]", "apps:\n- name: api\n- name: web_ui")
  error = ["line 3 of source 1", "\"web-ui\" is the nearest"]
}

case "review/deleting what is not there" {
  expr  = deepmergewith({ additions = "error", directives = true }, null, { limits = { cpu = 1 } }, { limits = { cpus = { "$patch" = "delete" } } })
  error = ["at limits.cpus", "source 2 has a key that source 1 lacks", "\"cpu\""]
}

case "review/deleting an element that is not there" {
  expr  = deepmergewith({ additions = "error", directives = true, lists = "by_key", key = "n" }, { l = [{ n = 1 }] }, { l = [{ n = 2, "$patch" = "delete" }] })
  error = ["at l:", "\"2\""]
}

case "review/a key in another case is no addition" {
  expr = deepmergewith({ additions = "error", ignore_case = true }, { Db = { Port = 1 } }, { db = { port = 2 } })
  want = { Db = { Port = 2 } }
}

case "review/no key under a mark is suggested" {
  expr  = deepmergewith({ additions = "error" }, { a = sensitive({ swordfish = 1 }) }, { a = { swordfis = 1 } })
  error = ["at a.(sensitive)"]
  hides = ["swordfis"]
}

case "review/no marked element is suggested" {
  expr  = deepmergewith({ additions = "error", lists = "by_key", key = "n" }, { l = [{ n = sensitive("swordfish") }, { n = "x" }] }, { l = [{ n = "swordfist" }] })
  error = ["\"x\" is the nearest"]
  hides = ["swordfish"]
}

case "review/diff" {
  expr = deepdiff({}, { db = { port = 1, user = "u" }, old = { a = 1 }, l = [1, 2], n = null }, { db = { port = 2, user = "u" }, new = true, l = [1, 3] })
  want = [
    { path = ["db", "port"], change = "changed", before = 1, after = 2 },
    { path = ["l"], change = "changed", before = [1, 2], after = [1, 3] },
    { path = ["n"], change = "removed", before = null, after = null },
    { path = ["new"], change = "added", before = null, after = true },
    { path = ["old"], change = "removed", before = { a = 1 }, after = null },
  ]
}

case "review/diff of the same data" {
  expr = deepdiff({ decode = "yaml" }, "a: [1]\nb: {c: x}\n", { a = tolist([1]), b = tomap({ c = "x" }) })
  want = []
}

case "review/diff by key" {
  expr = deepdiff({ lists = "by_key", key = "name" }, { env = [{ name = "A" }, { name = "B", value = 1 }] }, { env = [{ name = "N" }, { name = "A" }, { name = "B", value = 2 }] })
  want = [
    { path = ["env", "0"], change = "added", before = null, after = { name = "N" } },
    { path = ["env", "2", "value"], change = "changed", before = 1, after = 2 },
  ]
}

case "review/diff leaves out a secret that is ignored" {
  expr = deepdiff({ ignore = ["**.password"] }, { db = { password = sensitive("a"), port = 1 } }, { db = { password = sensitive("b"), port = 2 } })
  want = [{ path = ["db", "port"], change = "changed", before = 1, after = 2 }]
}

case "review/diff of another order" {
  expr = deepdiff({ lists = "by_key", key = "n" }, { l = [{ n = 1 }, { n = 2 }, { n = 3 }] }, { l = [{ n = 3, x = 1 }, { n = 2 }] })
  want = [
    { path = ["l"], change = "reordered", before = [{ n = 1 }, { n = 2 }, { n = 3 }], after = [{ n = 3, x = 1 }, { n = 2 }] },
    { path = ["l", "0"], change = "removed", before = { n = 1 }, after = null },
    { path = ["l", "0", "x"], change = "added", before = null, after = 1 },
  ]
}

case "review/diff of two lists" {
  expr = deepdiff({ lists = "by_index" }, [1, 2], [1])
  want = [{ path = ["1"], change = "removed", before = 2, after = null }]
}

case "review/diff of lists that lack the key" {
  expr = deepdiff({ lists = "by_key", key = "n" }, [{ id = 1 }], [{ id = 2 }])
  want = [{ path = [], change = "changed", before = [{ id = 1 }], after = [{ id = 2 }] }]
}

case "review/diff with a key that repeats" {
  expr  = deepdiff({ lists = "by_key", key = "n" }, { l = [{ n = 1 }] }, { l = [{ n = 1 }, { n = 1 }] })
  error = ["at l:", "source 1", "element [1]"]
}

case "review/diff pairs keys as the merge does" {
  expr = deepdiff({ ignore_case = true, empty_as_null = true, depth = 1 }, { A = { x = 1, y = 1 }, b = "" }, { a = { x = 2, y = 1 }, b = null })
  want = [{ path = ["A"], change = "changed", before = { x = 1, y = 1 }, after = { x = 2, y = 1 } }]
}

case "review/a secret that is compared marks the diff" {
  expr = deepdiff({}, { a = sensitive(1) }, { a = 1 })
  want = sensitive([])
}

case "review/a secret or an unknown that is only added does not" {
  expr = deepdiff({}, {}, { a = sensitive(1), b = unknown(1) })
  want = [{ path = ["a"], change = "added", before = null, after = sensitive(1) }, { path = ["b"], change = "added", before = null, after = unknown(1) }]
}

case "review/an unknown that is compared" {
  expr = deepdiff({}, { a = 1 }, { a = unknown(1) })
  want = unknown(null)
}

case "review/set" {
  expr = deepset({ pods = [{ n = "a", pull = "Never" }, { n = "b" }] }, { "pods[*].pull" = "Always", "meta.labels[\"x.io\"]" = "v" }, { "pods[1].n" = "c" })
  want = { pods = [{ n = "a", pull = "Always" }, { n = "c", pull = "Always" }], meta = { labels = { "x.io" = "v" } } }
}

case "review/set past the end" {
  expr  = deepset({ pods = [{ n = "a" }] }, { "pods[3].n" = "c" })
  error = ["pods"]
}

case "review/a star creates nothing, even on the way to it" {
  expr = deepset({ n = null }, { "pods[*].pull" = 1, "n.*" = 1 })
  want = { n = null }
}

case "review/a star finds what an earlier source made" {
  expr = deepset({}, { "a.*" = 0, "a.x" = 1 }, { "a.y" = 2 }, { "a.*" = 3 }, { "a.z" = 4 })
  want = { a = { x = 3, y = 3, z = 4 } }
}

case "review/set keeps a map that still fits" {
  expr  = deepset({ m = tomap({ a = "x" }), l = tolist([1]) }, { "m.b" = "y", "l[0]" = 2 })
  want  = { m = tomap({ a = "x", b = "y" }), l = tolist([2]) }
  exact = true
}

case "review/set keeps one leaf secret or unknown" {
  expr = deepset({ a = { s = sensitive(1), u = unknown(1) } }, { "a.t" = sensitive(2) })
  want = { a = { s = sensitive(1), t = sensitive(2), u = unknown(1) } }
}

case "review/set in a list that is not there" {
  expr  = deepset({}, { "pods[0].name" = "a" })
  error = ["pods", "no list"]
}

case "review/set with a forgotten star" {
  expr  = deepset({ pods = [{}] }, { "pods.name" = "a" })
  error = ["at pods:", "\"*\""]
}

case "review/set with a double star" {
  expr  = deepset({}, { "**.a" = 1 })
  error = ["\"**\""]
}

case "review/set in a primitive" {
  expr  = deepset({ a = 1 }, { "a.b" = 1 })
  error = ["at a:", "a number"]
}

case "review/set in a set" {
  expr  = deepset({ a = toset([1]) }, { "a[*]" = 1 })
  error = ["at a:", "a set"]
}

case "review/set one place twice" {
  expr  = deepset({ l = [1] }, { "l[*]" = 1, "l.0" = 2 })
  error = ["at l[0]", "overlaps"]
}

case "review/set one place inside another" {
  expr  = deepset({}, { a = {}, "a.b" = 2 })
  error = ["\"a\" overlaps \"a.b\""]
}

case "review/set hides a marked path" {
  expr  = deepset({ swordfish = 1 }, sensitive({ "swordfish.a" = 1 }))
  error = ["a number"]
  hides = ["swordfish"]
}
