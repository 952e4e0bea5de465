package main

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/ctymerge/go-cty-merge/function"
)

// callThrough calls a function as a host would. An error is a *tfprotov6.FunctionError.
func callThrough(t *testing.T, s *server, name string, args ...cty.Value) (cty.Value, *tfprotov6.FunctionError) {
	t.Helper()
	request := &tfprotov6.CallFunctionRequest{Name: name}
	d := s.declarations[name]
	for i, arg := range args {
		ty := argumentType(d.Role(i))
		arg, err := convert.Convert(arg, ty)
		if err != nil {
			return cty.NilVal, &tfprotov6.FunctionError{Text: err.Error()}
		}
		encoded, err := msgpack.Marshal(arg, ty)
		require.NoError(t, err)
		request.Arguments = append(request.Arguments, &tfprotov6.DynamicValue{MsgPack: encoded})
	}
	response, err := s.CallFunction(t.Context(), request)
	require.NoError(t, err)
	if response.Error != nil {
		return cty.NilVal, response.Error
	}
	result, err := decode(response.Result, cty.DynamicPseudoType)
	require.NoError(t, err)
	return result, nil
}

func TestCasesInProcess(t *testing.T) {
	s := newServer(function.Declarations(), true)
	for _, c := range readCases(t) {
		mayLoseType := false
		want, wantDiags := c.evaluate(true, func(d function.Declaration, args []cty.Value) (cty.Value, error) {
			mayLoseType = mayLoseType || slices.ContainsFunc(args, mayBecomeNull)
			return d.Call(args)
		})
		got, diags := c.evaluate(true, func(d function.Declaration, args []cty.Value) (cty.Value, error) {
			result, failure := callThrough(t, s, d.Name, args...)
			if failure != nil {
				return cty.NilVal, errors.New(failure.Text)
			}
			return result, nil
		})
		assert.Equal(t, wantDiags.HasErrors(), diags.HasErrors(), "%s: %s", c.Name, diags)
		if !want.RawEquals(got) {
			assert.True(t, c.Provisional || mayLoseType, "%s: %#v", c.Name, got)
			assert.False(t, got.IsWhollyKnown(), c.Name)
		}
		for _, text := range c.errorTexts(wantDiags) {
			assert.ErrorContains(t, diags, text, c.Name)
		}
	}
}

func fromJSON(t *testing.T, text string) cty.Value {
	v, err := function.JSONDecode(cty.StringVal(strings.ReplaceAll(text, "'", `"`)))
	require.NoError(t, err)
	return v
}

func TestErrorsShowNothingOfTheSources(t *testing.T) {
	hiding, showing := newServer(function.Declarations(), false), newServer(function.Declarations(), true)
	for _, c := range []struct {
		name, args string
		argument   int64
		shown      string
	}{
		{"deepmergewith", `[{'conflicts': 'error', 'names': ['a.yaml', 'b.yaml']}, [{'swordfish': 1}, {'swordfish': 2}]]`, 1, `sources "a.yaml" and "b.yaml" conflict`},
		{"mergeorigins", `[{'lists': 'by_key', 'key': 'name'}, [{'swordfish': [{'name': 1}]}, {'swordfish': [1]}]]`, 1, `source 1, element [0] lacks the key "name"`},
		{"mergeconflicts", `[{'ignore_case': true}, {'swordfish': 1, 'Swordfish': 1}]`, 1, "source 0 has both"},
		{"deepmergewith", `[{'decode': 'yaml'}, ['', '{}\n# c\n---\na: *swordfish']]`, 1, "at [1]: line 4, column 4"},
		{"deepmergewith", `[{'decode': 'yaml', 'additions': 'error', 'names': ['a.yaml', 'b.yaml']}, ['x: 1', 'swordfish: 1']]`, 1, "b.yaml:1: at ?: "},
		{"mergejson", `[['{}', '{\'swordfish\': 1, \'swordfish\': []}']]`, 0, "line 1, column 18"},
		{"yamldocuments", `['a: !swordfish 1']`, 0, "line 1, column 4"},
		{"flattenobjects", `[{'swordfish': {'a': 1}, 'swordfish.a': 1}, {'escape': false}]`, 0, "repeats"},
		{"unflattenobjects", `[{'swordfish\\': 1}]`, 0, "escapes nothing"},
		{"flatteneach", `[{'swordfish': [1]}, '*[0].*']`, 0, "at ?[0]: expected an object"},
	} {
		args := fromJSON(t, c.args).AsValueSlice()
		_, hidden := callThrough(t, hiding, c.name, args...)
		require.NotNil(t, hidden, c.args)
		assert.NotContains(t, strings.ToLower(hidden.Text), "swordfish")
		assert.Contains(t, hidden.Text, c.shown)
		assert.NotContains(t, hidden.Text, "(sensitive)")
		assert.Equal(t, 1, strings.Count(hidden.Text, "cannot tell what is sensitive. To see all, set "+showKeysVariable+"=1"))
		assert.Equal(t, &c.argument, hidden.FunctionArgument, c.args)

		_, shown := callThrough(t, showing, c.name, args...)
		assert.Contains(t, shown.Text, "swordfish")
	}

	_, failure := callThrough(t, hiding, "flattenobjects", cty.EmptyObjectVal, fromJSON(t, `{'lists': 'bracket'}`))
	assert.Equal(t, &tfprotov6.FunctionError{Text: `lists must be "keep", "index" or "brackets", not "bracket"`, FunctionArgument: new(int64(1))}, failure)
}

func TestANewFunctionNeedsNoChange(t *testing.T) {
	added := function.Declaration{Name: "added", Func: function.DeepCompactFunc, CallStable: func([]cty.Value) (cty.Value, error) { panic("swordfish") }}
	s := newServer(append(function.Declarations(), added), false)

	schema, err := s.GetProviderSchema(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, schema.Functions, len(function.Declarations())+1)
	assert.Empty(t, schema.ResourceSchemas)
	for name, f := range schema.Functions {
		assert.NotEmpty(t, f.Description, name)
		for _, p := range append(f.Parameters, f.VariadicParameter) {
			assert.True(t, p == nil || (p.Description != "" && p.AllowNullValue && p.AllowUnknownValues), name)
		}
	}

	_, failure := callThrough(t, s, "added", cty.True)
	assert.Contains(t, failure.Text, "bug")
	assert.NotContains(t, failure.Text, "swordfish")
}

func TestEveryRequestGetsAnAnswer(t *testing.T) {
	s := reflect.ValueOf(tfprotov6.ProviderServer(newServer(function.Declarations(), false)))
	for method := range reflect.TypeFor[tfprotov6.ProviderServer]().Methods() {
		request := reflect.New(method.Type.In(1).Elem())
		answer := s.MethodByName(method.Name).Call([]reflect.Value{reflect.ValueOf(t.Context()), request})
		assert.False(t, answer[0].IsNil(), method.Name)
		assert.True(t, answer[1].IsNil(), method.Name)
	}
}

func TestEncodingsOfAnArgument(t *testing.T) {
	s := newServer(function.Declarations(), false)
	call := func(arguments ...*tfprotov6.DynamicValue) *tfprotov6.CallFunctionResponse {
		response, err := s.CallFunction(t.Context(), &tfprotov6.CallFunctionRequest{Name: "mergejson", Arguments: arguments})
		require.NoError(t, err)
		return response
	}
	got, err := decode(call(nil, &tfprotov6.DynamicValue{}, &tfprotov6.DynamicValue{JSON: []byte(`{"type": "string", "value": "{\"a\": 1}"}`)}).Result, cty.DynamicPseudoType)
	require.NoError(t, err)
	assert.True(t, fromJSON(t, `{'a': 1}`).RawEquals(got))
	assert.Equal(t, new(int64(1)), call(nil, &tfprotov6.DynamicValue{MsgPack: []byte{0xc1}}).Error.FunctionArgument)
}
