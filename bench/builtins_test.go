package bench

import (
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ctymerge/go-cty-merge/function/builtin"
	"github.com/ctymerge/go-cty-merge/stdlib"
)

// builtinInput returns values from the initiative job, and others that are made from
// them: typed ones, and ones with a few marked or unknown leaves, as in a plan.
func builtinInput(b *testing.B, policies cty.Value) vars {
	done := job(b, "input", "initiative.hcl", ourFunctions(), vars{"policies": policies}).result(b)
	v := vars{
		"parameters": done.GetAttr("parameters"), "members": done.GetAttr("members"),
		"secret": cty.StringVal("s").Mark("sensitive"), "unknown": cty.UnknownVal(cty.String),
	}
	for _, derived := range [][2]string{
		{"names", `keys(parameters)`},
		{"name", `names[length(names) - 1]`},
		{"definitions", `values(parameters)`},
		{"strings", `[for i, name in names : name if i < 2000]`},
		{"ids", `{ for name, m in members : name => m.id }`},
		{"lists", `[for m in members : values(m.parameters)]`},
		{"objects", `[for i, name in strings : { name = name, port = i % 7 } if i < 500]`},
		{"planned", `[for i, o in objects : { name = i % 100 == 1 ? secret : o.name, id = i % 100 == 2 ? unknown : o.name }]`},
		{"typed", `tomap({ for i, o in planned : strings[i] => o })`},
	} {
		v[derived[0]] = ours(b, derived[0], derived[1], v).result(b)
	}
	return v
}

func BenchmarkBuiltins(b *testing.B) {
	forWholePolicies(b, func(b *testing.B, policies cty.Value) {
		v := builtinInput(b, policies)
		for _, c := range [][2]string{
			{"distinct", `distinct(strings)`}, {"tolist", `tolist(names)`}, {"toset", `toset(names)`},
			{"zipmap", `zipmap(names, definitions)`}, {"tomap", `tomap(ids)`}, {"contains", `contains(keys(parameters), name)`},
			{"values", `values(parameters)`}, {"flatten", `flatten(lists)`}, {"concat", `concat(lists...)`},
			{"jsonencode", `jsonencode(parameters)`}, {"length", `length(definitions)`}, {"element", `element(definitions, 2)`},
			{"try", `try(parameters, {})`}, {"nested_try", `try(try(try(try(try(try(try(try(name))))))))`},
			{"setproduct", `setproduct(strings, ["a"])`}, {"sort", `sort(strings)`},
			{"distinct_objects", `distinct(objects)`}, {"toset_objects", `toset(objects)`}, {"contains_objects", `contains(objects, objects[0])`},
			{"tolist_planned", `tolist(planned)`}, {"flatten_planned", `flatten([planned, planned])`}, {"jsonencode_planned", `jsonencode(planned)`},
			{"distinct_planned", `distinct(planned)`}, {"merge_typed", `merge(typed, typed)`}, {"values_typed", `values(typed)`}, {"tomap_typed", `tomap(typed)`},
		} {
			b.Run(c[0], func(b *testing.B) { raceUnchanged(b, c[1], v) })
		}

		// go-cty's lookup must look at every value, and Terraform's need not.
		b.Run("lookup", func(b *testing.B) {
			const lookup = `lookup(parameters, name, {})`
			terraform := &hcl.EvalContext{Variables: v, Functions: stdlib.NewEvalContext().Functions}
			race(b, goCty(b, "go-cty", lookup, v), ours(b, "unchanged", lookup, v), throughHCL(b, "terraform", lookup, terraform))
		})
	})
}

// BenchmarkSmallCalls has the least that each built-in can be given, and then calls
// that the fast paths leave to the host.
func BenchmarkSmallCalls(b *testing.B) {
	v := vars{
		"o": toValue(b, object{"a": "x", "b": "y"}), "t": toValue(b, []string{"a", "b"}), "mixed": toValue(b, []any{"a", 1}),
		"m": cty.MapVal(vars{"a": cty.StringVal("x")}), "l": cty.ListVal([]cty.Value{cty.StringVal("a")}),
		"unknown_map": cty.UnknownVal(cty.Map(cty.String)), "unknown_list": cty.UnknownVal(cty.List(cty.String)), "unknown": cty.UnknownVal(cty.String),
	}
	for _, expr := range []string{
		`merge(m)`, `jsondecode("1")`, `jsonencode("a")`, `try(o)`, `can(unknown)`, `can(o.z)`, `length(l)`, `lookup(o,"a","")`, `lookup(m,"z","")`, `element(l,0)`,
		`keys(m)`, `values(m)`, `contains(l,"a")`, `concat(l)`, `flatten(l)`, `distinct(l)`, `zipmap(t,t)`, `tolist(l)`, `toset(t)`, `tomap(m)`,

		`merge(m,unknown_map)`, `can(jsondecode(""))`, `jsondecode(unknown)`, `jsonencode(unknown)`, `lookup(unknown_map,"a","")`, `element(unknown_list,0)`,
		`setproduct(t,t)`, `sort(l)`, `join("",t)`, `keys(unknown_map)`, `contains(l,unknown)`, `concat(l,unknown_list)`, `tolist(mixed)`, `can(length(o))`, `can(try(o.z))`,
	} {
		b.Run(strings.ReplaceAll(expr, `"`, `'`), func(b *testing.B) { raceUnchanged(b, expr, v) })
	}
}

// BenchmarkAccelerate has a table of the size of OpenTofu's, which makes one for each scope.
func BenchmarkAccelerate(b *testing.B) {
	host := goCtyFunctions()
	for _, name := range builtin.Names() {
		if original, ok := builtin.Original(name); ok {
			host[name] = original
		}
	}
	for len(host) < 120 {
		host["own"+strconv.Itoa(len(host))] = ctystdlib.MakeToFunc(cty.String)
	}
	for name, copyTable := range map[string]func(table) table{
		"Accelerate": stdlib.Accelerate,
		"Clone":      maps.Clone[table],
		"Copy": func(from table) table {
			to := make(table, len(from))
			maps.Copy(to, from)
			return to
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				copyTable(host)
			}
		})
	}
}
