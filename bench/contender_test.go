package bench

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/require"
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

// ours evaluates an expression with Register and ReplaceBuiltins.
func ours(b *testing.B, name, expr string, variables vars) contender {
	ctx := &hcl.EvalContext{Variables: variables}
	stdlib.Register(ctx)
	stdlib.ReplaceBuiltins(ctx)
	return throughHCL(b, name, expr, ctx)
}

// goCty evaluates an expression with go-cty's functions.
func goCty(b *testing.B, name, expr string, variables vars) contender {
	functions := map[string]ctyfunction.Function{"merge": ctystdlib.MergeFunc, "jsondecode": ctystdlib.JSONDecodeFunc}
	return throughHCL(b, name, expr, &hcl.EvalContext{Variables: variables, Functions: functions})
}

func throughHCL(b *testing.B, name, source string, ctx *hcl.EvalContext) contender {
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

func (c contender) result(b *testing.B) cty.Value {
	v, err := c.run()
	require.NoError(b, err, c.name)
	return v
}

// race times each contender, once it has given the same result as the first.
func race(b *testing.B, contenders ...contender) {
	want := contenders[0].result(b)
	for _, c := range contenders {
		c.time(b, func(got cty.Value) bool { return got.RawEquals(want) })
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
