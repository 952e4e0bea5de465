package function_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/testdata/testkit"
	"github.com/ctymerge/go-cty-merge/stdlib"
)

func TestCases(t *testing.T) {
	cases := testkit.ReadCases(t, "testdata")
	for name, f := range forms {
		ctx := caseContext(f)
		for _, c := range cases {
			t.Run(c.Name+"/"+name, func(t *testing.T) { runCase(t, c, ctx) })
		}
	}
	plain := caseContext(call)
	stable := caseContext(func(name string, args ...cty.Value) (cty.Value, error) { return declarations[name].CallStable(args) })
	for _, c := range cases {
		want, _ := c.Expr.Value(plain)
		got, _ := c.Expr.Value(stable)
		assert.Equal(t, c.Provisional, !want.RawEquals(got), c.Name)
	}
}

func runCase(t *testing.T, c testkit.Case, ctx *hcl.EvalContext) {
	got, diags := c.Expr.Value(ctx)
	if c.Error != nil {
		require.Len(t, diags, 1)
		assert.Equal(t, "Invalid function argument", diags[0].Summary)
		for _, text := range c.Error {
			assert.Contains(t, diags[0].Detail, text)
		}
		for _, text := range c.Hides {
			assert.NotContains(t, diags[0].Detail, text)
		}
		return
	}
	require.Empty(t, diags)
	want, diags := c.Want.Value(ctx)
	require.Empty(t, diags)
	assert.Equal(t, data(want), data(got))
	if c.Exact {
		assert.True(t, want.Type().Equals(got.Type()), "want %#v\ngot  %#v", want.Type(), got.Type())
	}
}

func caseContext(f form) *hcl.EvalContext {
	ctx := stdlib.NewEvalContext()
	define := func(name string, impl func(args ...cty.Value) (cty.Value, error)) {
		ctx.Functions[name] = ctyfunction.New(&ctyfunction.Spec{
			VarParam: ordinary["mergeall"].VarParam(),
			Type:     ctyfunction.StaticReturnType(cty.DynamicPseudoType),
			Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return impl(args...) },
		})
	}
	for name := range ordinary {
		define(name, func(args ...cty.Value) (cty.Value, error) {
			v, err := f(name, args...)
			if argErr, ok := errors.AsType[ctyfunction.ArgError](err); ok {
				err = argErr
			}
			return v, err
		})
	}
	define("sensitive", func(args ...cty.Value) (cty.Value, error) { return args[0].Mark(sensitive), nil })
	define("unknown", func(args ...cty.Value) (cty.Value, error) { return cty.UnknownVal(args[0].Type()), nil })
	define("notnull", func(args ...cty.Value) (cty.Value, error) { return args[0].RefineNotNull(), nil })
	return ctx
}

// data writes out the data and marks of a value, but not its types.
func data(v cty.Value) string {
	v, marks := v.Unmark()
	var parts []string
	text := ""
	switch ty := v.Type(); {
	case !v.IsKnown():
		text = "unknown"
	case v.IsNull():
		text = "null"
	case isObject(ty):
		attrs := v.AsValueMap()
		for _, key := range slices.Sorted(maps.Keys(attrs)) {
			parts = append(parts, fmt.Sprintf("%+q = %s", key, data(attrs[key])))
		}
		text = "{" + strings.Join(parts, ", ") + "}"
	case isList(ty):
		for _, element := range v.AsValueSlice() {
			parts = append(parts, data(element))
		}
		text = "[" + strings.Join(parts, ", ") + "]"
	case ty == cty.Number:
		text = v.AsBigFloat().Text('g', -1)
	default:
		text = v.GoString()
	}
	if len(marks) > 0 {
		return fmt.Sprintf("marked%v(%s)", map[any]struct{}(marks), text)
	}
	return text
}

func isObject(ty cty.Type) bool { return ty.IsObjectType() || ty.IsMapType() }
func isList(ty cty.Type) bool   { return ty.IsTupleType() || ty.IsListType() || ty.IsSetType() }
