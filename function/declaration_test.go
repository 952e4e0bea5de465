package function_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

func TestDeclarations(t *testing.T) {
	require.Len(t, function.Declarations(), len(ordinary))
	for _, d := range function.Declarations() {
		assert.Equal(t, ordinary[d.Name], d.Func, d.Name)
		assert.NotEmpty(t, d.Func.Description(), d.Name)
		if len(d.Func.Params()) > 0 {
			_, err := d.Call(nil)
			assert.ErrorContains(t, err, "wrong number of arguments", d.Name)
		}
	}
}

func TestReturnType(t *testing.T) {
	tags := cty.Map(cty.String)
	for name, c := range map[string]struct {
		function string
		args     []cty.Type
		want     cty.Type // nil for an error
	}{
		"maps of one type":            {"mergeall", []cty.Type{tags, tags}, tags},
		"the same, merged deeply":     {"deepmerge", []cty.Type{tags, tags}, tags},
		"a string after options":      {"deepmergewith", []cty.Type{cty.EmptyObject, cty.String}, cty.NilType},
		"a string that may be a text": {"deepmergewith", []cty.Type{cty.DynamicPseudoType, cty.String}, cty.DynamicPseudoType},
		"a number, which never is":    {"mergeorigins", []cty.Type{cty.DynamicPseudoType, cty.Number}, cty.NilType},
		"maps of two types":           {"mergeall", []cty.Type{tags, cty.Map(cty.Number)}, cty.DynamicPseudoType},
		"nothing":                     {"deepmerge", nil, cty.EmptyObject},
		"a string as a source":        {"mergeall", []cty.Type{tags, cty.String}, cty.NilType},
		"the same, at depth":          {"deepmerge", []cty.Type{cty.String}, cty.NilType},
		"the same, to be flat":        {"flattenobjects", []cty.Type{cty.String}, cty.NilType},
		"an object as a text":         {"mergejson", []cty.Type{cty.EmptyObject}, cty.NilType},
		"a list as a text":            {"jsondecode", []cty.Type{cty.List(cty.String)}, cty.NilType},
		"a map that may lose keys":    {"deepcompact", []cty.Type{tags}, tags},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := ordinary[c.function].ReturnType(c.args)
			require.Equal(t, c.want == cty.NilType, err != nil, "error: %v", err)
			assert.True(t, err != nil || c.want.Equals(got), "%#v", got)
		})
	}

	known := cty.MapVal(map[string]cty.Value{"a": str("x")})
	got, err := function.MergeAllFunc.ReturnTypeForValues([]cty.Value{known, known})
	require.NoError(t, err)
	assert.Equal(t, tags, got)
	_, err = function.DeepMergeFunc.ReturnTypeForValues([]cty.Value{known, str("x")})
	assert.Equal(t, 1, argIndex(t, err))
}

func TestOrdinaryCallsDoTheWorkOnce(t *testing.T) {
	args := []cty.Value{str(`{"a": [` + strings.Repeat(`{"b": "c"},`, 500) + `1]}`)}
	direct := testing.AllocsPerRun(3, func() { _, _ = function.MergeJSON(args...) })
	assert.Less(t, testing.AllocsPerRun(3, func() { _, _ = function.MergeJSONFunc.Call(args) }), direct*1.5)
}

func TestNewDeepMerge(t *testing.T) {
	d, err := function.NewDeepMerge(function.MergeOptions{Lists: function.ListsAppend, Decode: function.FormatYAML})
	require.NoError(t, err)
	for _, call := range []func([]cty.Value) (cty.Value, error){d.Call, d.Func.Call} {
		got, err := call([]cty.Value{str("l: [1]"), decode(t, `{"l": [2]}`)})
		require.NoError(t, err)
		requireIdentical(t, decode(t, `{"l": [1, 2]}`), got)
	}

	for want, options := range map[string]function.MergeOptions{
		"by_key":    {Key: []string{"name"}},
		"malformed": {Rules: []function.Rule{{Pattern: "a["}}},
		"not both":  {Rules: []function.Rule{{Pattern: "a", Path: []string{"a"}}}},
	} {
		_, err = function.NewDeepMerge(options)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, function.ErrorOption, asError(t, err).Kind)
	}
}

func TestRoles(t *testing.T) {
	for name, want := range map[string][]function.Role{
		"deepmergewith":  {function.RoleOptions, function.RoleSources, function.RoleSources},
		"flatteneach":    {function.RoleValue, function.RolePattern, function.RoleOptions},
		"flattenobjects": {function.RoleSources, function.RoleOptions},
		"jsondecode":     {function.RoleText, function.RoleValue},
		"no such name":   {function.RoleValue},
	} {
		for i, role := range want {
			assert.Equal(t, role, declarations[name].Role(i), "argument %d of %s", i, name)
		}
	}
}
