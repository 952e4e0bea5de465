package stdlib_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ctymerge/go-cty-merge/stdlib"
)

func evaluate(t *testing.T, source string) (cty.Value, hcl.Diagnostics) {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(source), "test", hcl.InitialPos)
	require.Empty(t, diags)
	ctx := stdlib.NewEvalContext()
	ctx.Variables = map[string]cty.Value{
		"secret":  cty.StringVal("s").Mark("sensitive"),
		"blank":   cty.StringVal("").Mark("sensitive"),
		"unknown": cty.UnknownVal(cty.String),
		"dynamic": cty.DynamicVal,
		"object":  cty.UnknownVal(cty.Object(map[string]cty.Type{"a": cty.String})),
	}
	return expr.Value(ctx)
}

func TestNames(t *testing.T) {
	added := []string{
		"deepcompact", "deepdefaults", "deepdiff", "deepmerge", "deepmergewith", "deepset", "flatteneach", "flattenobjects",
		"mergeall", "mergeconflicts", "mergejson", "mergeorigins", "unflattenobjects", "yamldocuments",
	}
	assert.Equal(t, added, slices.Sorted(maps.Keys(stdlib.Functions())))

	var registered, replaced hcl.EvalContext
	stdlib.Register(&registered)
	assert.Equal(t, added, slices.Sorted(maps.Keys(registered.Functions)))
	stdlib.ReplaceBuiltins(&replaced)
	assert.Equal(t, []string{"jsondecode", "merge"}, slices.Sorted(maps.Keys(replaced.Functions)))
}

func TestRegisterLeavesTheOrdinaryFormAlone(t *testing.T) {
	ctx := &hcl.EvalContext{}
	stdlib.Register(ctx)
	for name, f := range stdlib.Functions() {
		assert.Equal(t, cty.DynamicPseudoType, firstParam(f).Type, name)
		assert.True(t, firstParam(ctx.Functions[name]).Type.IsCapsuleType(), name)
		assert.Equal(t, f.Description(), ctx.Functions[name].Description(), name)
	}
}

func firstParam(f ctyfunction.Function) ctyfunction.Parameter {
	if params := f.Params(); len(params) > 0 {
		return params[0]
	}
	return *f.VarParam()
}

func TestRegisterLeavesAHostsOwnNames(t *testing.T) {
	ctx := (&hcl.EvalContext{Functions: table{"mergeall": ctystdlib.MergeFunc}}).NewChild()
	ctx.Functions = table{"deepmerge": ctystdlib.MergeFunc}
	stdlib.Register(ctx)
	assert.Equal(t, ctystdlib.MergeFunc, ctx.Functions["deepmerge"])
	assert.NotContains(t, ctx.Functions, "mergeall")
	assert.Contains(t, ctx.Functions, "mergejson")
}

func TestBoundFormWorksInJSONSyntax(t *testing.T) {
	expr, diags := hcljson.ParseExpression([]byte(`"${mergeall([{ a = 1 }, { a = 2 }]).a}"`), "test")
	require.Empty(t, diags)
	got, diags := expr.Value(stdlib.NewEvalContext())
	require.Empty(t, diags)
	assert.True(t, cty.NumberIntVal(2).RawEquals(got))
}

func TestBoundFormRefusesPlainValues(t *testing.T) {
	_, err := stdlib.NewEvalContext().Functions["mergeall"].Call([]cty.Value{cty.EmptyObjectVal})
	assert.ErrorContains(t, err, "HCL argument required")
}

func TestErrorPointsAtItsArgument(t *testing.T) {
	const source = `mergeall({}, null, "x")`
	_, diags := evaluate(t, source)
	require.Len(t, diags, 1)
	assert.Equal(t, "x", string(diags[0].Subject.SliceBytes([]byte(source))))

	_, diags = evaluate(t, `merge({}, nowhere)`)
	require.Len(t, diags, 1)
	assert.Equal(t, "Unknown variable", diags[0].Summary)
}

func TestBuiltinsMeanWhatTheyDoInOpenTofu(t *testing.T) {
	for source, want := range map[string]string{
		`length({ a = 1, b = secret })`:        `2`,
		`length([dynamic])`:                    `1`,
		`length(toset([1, 1]))`:                `1`,
		`length("né")`:                         `2`,
		`coalesce(null, "", "a")`:              `"a"`,
		`coalesce(blank, "s")`:                 `secret`,
		`coalesce("s", secret)`:                `secret`,
		`coalesce(["a"], toset([0.1]))`:        `toset([0.1])`,
		`coalesce(1, "a")`:                     `"1"`,
		`lookup({ a = 1, b = secret }, "a")`:   `1`,
		`lookup({ a = secret }, "a", null)`:    `secret`,
		`lookup({ a = 1 }, "b", null)`:         `null`,
		`lookup(tomap({ a = "x" }), "b", 1)`:   `"1"`,
		`lookup({ a = 1 }, unknown, 2)`:        `dynamic`,
		`lookup(tomap({ a = "x" }), unknown)`:  `unknown`,
		`lookup(object, "a", 1)`:               `unknown`,
		`lookup(object, "b", "x")`:             `unknown`,
		`coalesce(unknown, "a") != null`:       `true`,
		`replace(unknown, "a", "b") != null`:   `true`,
		`length(dynamic) != null`:              `true`,
		`tomap({ a = secret, b = 1 }).b`:       `"1"`,
		`tolist([secret, 1])[0]`:               `secret`,
		`replace("a.b", ".", "-")`:             `"a-b"`,
		`replace("ab", "/(a)(b)/", "$2$1")`:    `"ba"`,
		`[reverse([1, 2]), strrev("ab")]`:      `[[2, 1], "ba"]`,
		`[try(nowhere, 1), can(length(null))]`: `[1, false]`,
	} {
		got, diags := evaluate(t, source)
		require.Empty(t, diags, source)
		expected, _ := evaluate(t, want)
		assert.True(t, expected.RawEquals(got), "%s gave %#v", source, got)
	}
	for source, want := range map[string]string{
		`length(1)`:          "expected a collection",
		`coalesce(null, "")`: "every argument is null or an empty string",
		`tonumber(secret)`:   "cannot convert this sensitive value to number",
		`lookup({}, "a")`:    "no such key",
		`lookup([], "a", 1)`: "expected a map or an object",
		`index([1], 0)`:      "no function named",
		`file("go.mod")`:     "no function named",
	} {
		_, diags := evaluate(t, source)
		assert.ErrorContains(t, diags, want, source)
	}
}
