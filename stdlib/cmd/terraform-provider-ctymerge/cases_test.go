package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
	"github.com/ctymerge/go-cty-merge/function/testdata/testkit"
	"github.com/ctymerge/go-cty-merge/stdlib"
)

const root = "../../.."

// hclCase is one of the cases of package function, with the ways to run it in a provider.
type hclCase struct{ testkit.Case }

// readCases leaves out the errors that are about marks, which never reach a provider.
func readCases(t *testing.T) (cases []hclCase) {
	for _, c := range testkit.ReadCases(t, root+"/function/testdata") {
		if c.Error == nil || !strings.Contains(c.Source(c.Expr), "sensitive(") {
			cases = append(cases, hclCase{c})
		}
	}
	require.Greater(t, len(cases), 200)
	return cases
}

// evaluate gives the result of a case without marks, through some way to call a
// function. Unless planning is true, each unknown has the value that it stands for.
func (c *hclCase) evaluate(planning bool, call func(function.Declaration, []cty.Value) (cty.Value, error)) (cty.Value, hcl.Diagnostics) {
	ctx := stdlib.NewEvalContext()
	define := func(name string, impl func([]cty.Value) (cty.Value, error)) {
		ctx.Functions[name] = stdlib.Bind(function.Declaration{Func: function.MergeAllFunc, Call: impl})
	}
	for _, d := range function.Declarations() {
		define(d.Name, func(args []cty.Value) (cty.Value, error) { return call(d, withOneSource(d, args)) })
	}
	for _, name := range []string{"sensitive", "unknown", "notnull"} {
		define(name, func(args []cty.Value) (cty.Value, error) {
			switch {
			case planning && name == "unknown":
				return cty.UnknownVal(args[0].Type()), nil
			case planning && name == "notnull":
				return args[0].RefineNotNull(), nil
			}
			return args[0], nil
		})
	}
	return c.Expr.Value(ctx)
}

// firstSource returns the index of a function's sources if it takes any number of
// arguments for them, and otherwise -1.
func firstSource(d function.Declaration) int {
	if first := len(d.Func.Params()); d.Role(first) == function.RoleSources {
		return first
	}
	return -1
}

// withOneSource returns arguments as the provider needs them, with all the sources in one.
func withOneSource(d function.Declaration, args []cty.Value) []cty.Value {
	first := firstSource(d)
	if first < 0 || len(args) < first || len(args) == first+1 {
		return args
	}
	return append(args[:first:first], cty.TupleVal(args[first:]))
}

// errorTexts returns what the error of a case holds, given how it fails with its sources in
// one argument. That changes what a message says of their positions, and nothing else.
func (c *hclCase) errorTexts(diags hcl.Diagnostics) []string {
	return slices.DeleteFunc(slices.Clone(c.Error), func(text string) bool { return !strings.Contains(diags.Error(), text) })
}
