package bench

import (
	"sync"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/require"
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ctymerge/go-cty-merge/stdlib"
)

// contender is one way to do a job.
type contender struct {
	name string
	run  func() (cty.Value, error)
}

type vars = map[string]cty.Value

type table = map[string]ctyfunction.Function

// goCtyFunctions returns the table of a host that takes them from go-cty as they are.
func goCtyFunctions() table {
	return table{
		"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "yamldecode": ctyyaml.YAMLDecodeFunc,
		"tolist": ctystdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "toset": ctystdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
		"tomap": ctystdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)), "tostring": ctystdlib.MakeToFunc(cty.String),
		"merge": ctystdlib.MergeFunc, "jsondecode": ctystdlib.JSONDecodeFunc, "jsonencode": ctystdlib.JSONEncodeFunc,
		"length": ctystdlib.LengthFunc, "lookup": ctystdlib.LookupFunc, "element": ctystdlib.ElementFunc, "keys": ctystdlib.KeysFunc,
		"values": ctystdlib.ValuesFunc, "contains": ctystdlib.ContainsFunc, "concat": ctystdlib.ConcatFunc, "flatten": ctystdlib.FlattenFunc,
		"distinct": ctystdlib.DistinctFunc, "zipmap": ctystdlib.ZipmapFunc, "replace": ctystdlib.ReplaceFunc, "lower": ctystdlib.LowerFunc,
		"format": ctystdlib.FormatFunc, "join": ctystdlib.JoinFunc, "split": ctystdlib.SplitFunc, "sort": ctystdlib.SortFunc,
		"compact": ctystdlib.CompactFunc, "coalesce": ctystdlib.CoalesceFunc, "coalescelist": ctystdlib.CoalesceListFunc,
		"setproduct": ctystdlib.SetProductFunc, "setunion": ctystdlib.SetUnionFunc, "setsubtract": ctystdlib.SetSubtractFunc,
		"slice": ctystdlib.SliceFunc,
	}
}

// ourFunctions is that table after Register and ReplaceBuiltins, with its three
// conversions to collections vouched for.
var ourFunctions = sync.OnceValue(func() table {
	ctx := &hcl.EvalContext{Functions: goCtyFunctions()}
	stdlib.Register(ctx)
	stdlib.ReplaceBuiltins(ctx)
	for _, name := range []string{"tolist", "tomap", "toset"} {
		faster, err := stdlib.AccelerateAs(name, ctx.Functions[name])
		if err != nil {
			panic(err)
		}
		ctx.Functions[name] = faster
	}
	return ctx.Functions
})

// ours evaluates an expression with those.
func ours(b testing.TB, name, expr string, variables vars) contender {
	return throughHCL(b, name, expr, &hcl.EvalContext{Variables: variables, Functions: ourFunctions()})
}

// goCty evaluates an expression with go-cty's functions.
func goCty(b testing.TB, name, expr string, variables vars) contender {
	return throughHCL(b, name, expr, &hcl.EvalContext{Variables: variables, Functions: goCtyFunctions()})
}

// raceUnchanged times one expression before and after ReplaceBuiltins.
func raceUnchanged(b *testing.B, expr string, variables vars) {
	race(b, goCty(b, "go-cty", expr, variables), ours(b, "unchanged", expr, variables))
}

func throughHCL(b testing.TB, name, source string, ctx *hcl.EvalContext) contender {
	expr, diags := hclsyntax.ParseExpression([]byte(source), name, hcl.InitialPos)
	require.Empty(b, diags)
	return contender{name, func() (cty.Value, error) {
		v, diags := expr.Value(ctx)
		if diags.HasErrors() {
			return cty.NilVal, diags
		}
		return v, nil
	}}
}

func ordinary(f ctyfunction.Function, args ...cty.Value) contender {
	return contender{"ordinary", func() (cty.Value, error) { return f.Call(args) }}
}

func (c contender) result(b testing.TB) cty.Value {
	v, err := c.run()
	require.NoError(b, err, c.name)
	return v
}

// race times each contender, once it has given the same result as the first.
func race(b *testing.B, contenders ...contender) {
	want := sync.OnceValue(func() cty.Value { return contenders[0].result(b) })
	for _, c := range contenders {
		c.time(b, func(got cty.Value) bool { return got.RawEquals(want()) })
	}
}

// time times one contender, once its result has passed the check.
func (c contender) time(b *testing.B, check func(cty.Value) bool) {
	b.Run(c.name, func(b *testing.B) {
		require.True(b, check(c.result(b)), "%s gives a different result", c.name)
		b.ReportAllocs()
		for b.Loop() {
			if _, err := c.run(); err != nil {
				b.Fatal(err)
			}
		}
	})
}
