package stdlib

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ctymerge/go-cty-merge/function/builtin"
)

// Accelerate returns a copy of a host's function table in which these, where they are
// present, are faster: merge, jsondecode, jsonencode, try, can, length, lookup,
// element, keys, values, contains, concat, flatten, distinct, zipmap, setproduct,
// tolist, toset and tomap. So are chunklist, compact, join, setintersection,
// setsubtract, setunion and sort, whose arguments HCL takes quadratic time to convert.
//
// Each gives the value, type, marks and refinements of the function that it replaces,
// and fails exactly when that does, with its message: it takes a fast path where it
// can, and calls that function for everything else. A function stays as it is unless
// it behaves like go-cty's or Terraform's on the samples of [builtin.For]. Trying
// those takes a few milliseconds, so keep the result rather than calling Accelerate
// for each scope.
//
// Only HCL can call the new functions, so keep the given table for exporting
// signatures. Accelerating a table twice is harmless.
func Accelerate(table map[string]function.Function) map[string]function.Function {
	faster := make(map[string]function.Function, len(table))
	for name, host := range table {
		faster[name] = accelerate(name, host)
	}
	return faster
}

// These need no fast path. Binding them is enough, since it converts in linear time.
var convertedSlowly = []string{"chunklist", "compact", "join", "setintersection", "setsubtract", "setunion", "sort"}

func takesCollections(f function.Function) bool {
	return slices.ContainsFunc(allParams(f), func(p function.Parameter) bool { return p.Type.IsCollectionType() })
}

func allParams(f function.Function) []function.Parameter {
	if rest := f.VarParam(); rest != nil {
		return append(f.Params(), *rest)
	}
	return f.Params()
}

func accelerate(name string, host function.Function) function.Function {
	if attempt, ok := attempts[name]; ok {
		return attempt.accelerate(host)
	}
	// A function that decodes its own arguments, as one does once it is accelerated,
	// must go on getting them from HCL.
	if slices.ContainsFunc(allParams(host), func(p function.Parameter) bool { return p.Type.IsCapsuleType() }) {
		return host
	}
	if slices.Contains(convertedSlowly, name) && takesCollections(host) {
		return bind(name, host, host.Call)
	}
	shortcut := builtin.For(name, host)
	if shortcut == nil {
		return host
	}
	return bind(name, host, func(args []cty.Value) (cty.Value, error) {
		if result, ok := shortcut(args); ok {
			return result, nil
		}
		return host.Call(args)
	})
}

// ReplaceBuiltins does to the functions that ctx can reach what [Accelerate] does to
// a table. If there is no merge or jsondecode among them, it takes go-cty's.
//
// It gives ctx a table of its own, so the one that it had, and those of its parents,
// stay as they were.
func ReplaceBuiltins(ctx *hcl.EvalContext) {
	table := map[string]function.Function{}
	maps.Copy(table, ctx.Functions)
	fallbacks := map[string]function.Function{"merge": stdlib.MergeFunc, "jsondecode": stdlib.JSONDecodeFunc}
	for _, name := range slices.Concat(builtin.Names(), slices.Collect(maps.Keys(attempts)), convertedSlowly) {
		host, ok := find(ctx, name)
		if !ok {
			host, ok = fallbacks[name]
		}
		if ok {
			table[name] = accelerate(name, host)
		}
	}
	ctx.Functions = table
}

// find returns the function that HCL would call by a name.
func find(ctx *hcl.EvalContext, name string) (f function.Function, ok bool) {
	for ; ctx != nil && !ok; ctx = ctx.Parent() {
		f, ok = ctx.Functions[name]
	}
	return f, ok
}
