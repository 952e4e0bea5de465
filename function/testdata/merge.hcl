# mergeall, mergejson, jsondecode

case "merge/tuple of decoded parameters" {
  expr = mergeall([{ p = { type = "Array" } }, { q = { type = "String" } }])
  want = { p = { type = "Array" }, q = { type = "String" } }
}

case "merge/expansion still works" {
  expr = mergeall([{ a = 1 }, { a = 2, b = 3 }]...)
  want = { a = 2, b = 3 }
}

case "merge/lists in any position and depth" {
  expr = mergeall([[{ a = 1 }], null, []], { b = 2 }, tolist([{ a = 3 }]))
  want = { a = 3, b = 2 }
}

case "merge/nothing" {
  expr  = mergeall([], null)
  want  = {}
  exact = true
}

case "merge/maps of one type stay a map" {
  expr  = mergeall([tomap({ a = "x" }), tomap({ b = "y" })])
  want  = tomap({ a = "x", b = "y" })
  exact = true
}

case "merge/is shallow" {
  expr = mergeall({ a = { x = 1 } }, { a = { y = 2 } })
  want = { a = { y = 2 } }
}

case "merge/null and empty string differ" {
  expr = mergeall({ a = "x", b = "x" }, { a = null, b = "" })
  want = { a = null, b = "" }
}

case "merge/groups made by a for expression" {
  expr = { for k, g in { for r in [{ n = "dev", id = 1 }, { n = "dev", tier = 2 }, { n = "ops", id = 3 }] : r.n => r... } : k => mergeall(g) }
  want = { dev = { n = "dev", id = 1, tier = 2 }, ops = { n = "ops", id = 3 } }
}

case "merge/bad element is named" {
  expr  = mergeall(null, [{ a = 1 }, {}, ["x"]])
  error = ["[2][0]", "string"]
}

case "merge/unknown leaf" {
  expr = mergeall([{ a = 1 }, { b = unknown("") }])
  want = { a = 1, b = unknown("") }
}

case "merge/list not known yet" {
  expr = mergeall({ a = 1 }, unknown(null))
  want = unknown(null)
}

case "merge/marked leaf" {
  expr = mergeall([{ a = 1 }, { b = sensitive(2) }])
  want = { a = 1, b = sensitive(2) }
}

case "merge/marked empty list" {
  expr = mergeall({ a = 1 }, sensitive([]))
  want = sensitive({ a = 1 })
}

case "merge/marked unknown list" {
  expr = mergeall({ a = 1 }, sensitive(unknown(tolist([{ a = 1 }]))))
  want = sensitive(unknown(null))
}

case "merge/json with policies that have no parameters" {
  expr = mergejson(["{\"a\":{\"type\":\"String\"}}", "", null, "null", "{\"b\":1}"])
  want = { a = { type = "String" }, b = 1 }
}

case "merge/json syntax error in an overridden value" {
  expr  = mergejson(["{\"a\":[1,]}", "{\"a\":2}"])
  error = ["[0]", "line 1"]
}

case "merge/json that is not an object" {
  expr  = mergejson(["{}", "[1]"])
  error = ["[1]", "object"]
}

case "merge/json keeps big numbers" {
  expr = mergejson("{\"n\":9007199254740993}")
  want = { n = 9007199254740993 }
}

case "merge/json error hides marked text" {
  expr  = mergejson([sensitive("{\"swordfish\": nope}")])
  error = ["[0]"]
  hides = ["swordfish", "nope"]
}

case "merge/jsondecode with a byte order mark" {
  expr  = jsondecode("\ufeff{\"a\":[1,null]}\r\n")
  want  = { a = [1, null] }
  exact = true
}

case "merge/jsondecode with a decomposed key" {
  expr = jsondecode("{\"e\\u0301\":1}")
  want = { "é" = 1 }
}

case "merge/a string after a null" {
  expr  = mergeall(null, "x")
  error = ["expected a map, an object or a list of them, but found a string"]
}

case "merge/a plain null makes maps an object, as in go-cty" {
  expr  = mergeall(tomap({ a = "x" }), null)
  want  = { a = "x" }
  exact = true
}

case "merge/a null list is skipped" {
  expr  = mergeall(tomap({ a = "x" }), true ? null : tolist([{}]))
  want  = tomap({ a = "x" })
  exact = true
}

case "merge/a marked null decided to add nothing" {
  expr = mergeall({ a = 1 }, sensitive(null))
  want = sensitive({ a = 1 })
}

case "merge/an overridden value takes its marks with it" {
  expr = mergeall({ a = sensitive(1) }, { a = 2 })
  want = { a = 2 }
}

case "merge/even past an unknown source" {
  expr = mergeall({ a = sensitive(1) }, unknown(null), { a = 2 })
  want = unknown(null)
}

case "merge/a value that could survive marks an unknown result" {
  expr = mergeall({ a = sensitive(1) }, unknown(null))
  want = sensitive(unknown(null))
}

case "merge/an unknown object may be null, so its keys are not known" {
  expr = mergeall({ a = 1 }, unknown({ b = 1 }))
  want = unknown(null)
}

case "merge/unless they are there anyway" {
  expr  = mergeall({ a = 1, b = 2 }, unknown({ b = 1 }))
  want  = { a = 1, b = unknown(0) }
  exact = true
}

case "merge/an unknown object that is not null has known keys" {
  expr  = mergeall({ a = 1 }, notnull(unknown({ b = "" })))
  want  = { a = 1, b = unknown("") }
  exact = true
}

case "merge/unknown maps keep their type" {
  expr  = mergeall(tomap({ a = "x" }), unknown(tomap({ b = "" })))
  want  = unknown(tomap({ a = "" }))
  exact = true
}

case "merge/a set with unknown elements has no order yet" {
  expr = mergeall(toset([{ a = "x" }, { a = unknown("") }]))
  want = unknown(null)
}

case "merge/json error gives line and column in characters" {
  expr  = jsondecode("{\r\n  \"é\": tru }")
  error = ["line 2, column 11: invalid JSON"]
}

case "merge/json that is empty" {
  expr  = jsondecode("")
  error = ["line 1, column 1: invalid JSON: the text ends before a whole value"]
}

case "merge/json with a second value" {
  expr  = jsondecode("{} {}")
  error = ["line 1, column 4", "after top-level value"]
}

case "merge/json key that repeats with one type" {
  expr = jsondecode("{\"a\":1,\"a\":2}")
  want = { a = 2 }
}

case "merge/json key that repeats only after normalisation" {
  expr  = jsondecode("{\"\\u00e9\":1,\"e\\u0301\":[]}")
  error = ["line 1, column 13", "\"é\" repeats"]
}

case "merge/json key that repeats under a mark" {
  expr  = jsondecode(sensitive("{\"swordfish\":1,\"swordfish\":[]}"))
  error = ["repeats"]
  hides = ["swordfish"]
}

case "merge/json with an exponent out of range" {
  expr  = jsondecode("[1e9999999999]")
  error = ["line 1, column 2", "exponent"]
}

case "merge/jsondecode converts a number, as HCL does for go-cty's" {
  expr  = jsondecode(12)
  want  = 12
  exact = true
}

case "merge/jsondecode of null" {
  expr  = jsondecode(null)
  error = ["expected a string of JSON, but found null"]
}

case "merge/jsondecode keeps the type that a prefix gives" {
  expr  = jsondecode("\"abc${unknown("")}")
  want  = unknown("")
  exact = true
}

case "merge/json names the first bad text" {
  expr  = mergejson(["{}", "{", "nope"])
  error = ["at [1]: line 1, column 2"]
}

case "merge/json that is blank after a byte order mark" {
  expr  = mergejson("\ufeff \r\n", " null ")
  want  = {}
  exact = true
}

case "merge/json that is marked marks the result" {
  expr = mergejson("{\"a\":1}", sensitive("{\"b\":2}"))
  want = sensitive({ a = 1, b = 2 })
}

case "merge/json that is not known yet" {
  expr = mergejson("{\"a\":1}", unknown(""))
  want = unknown(null)
}

case "merge/json is checked while another text is unknown" {
  expr  = mergejson([unknown(""), "{x"])
  error = ["at [1]: line 1, column 2"]
}

case "merge/a plain null beside an unknown leaves the type of a map known" {
  expr  = mergeall(tomap({ a = { id = unknown(""), note = null } }), tomap({ b = { id = "x", note = null } }))
  want  = tomap({ a = { id = unknown(""), note = null }, b = { id = "x", note = null } })
  exact = true
}
