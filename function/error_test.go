package function_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

func asError(t require.TestingT, err error) *function.Error {
	typed, ok := errors.AsType[*function.Error](err)
	require.True(t, ok, "%#v is no *function.Error", err)
	return typed
}

func TestTypedErrors(t *testing.T) {
	json := func(text string) cty.Value { return decode(t, text) }
	strict := json(`{"conflicts": "error", "lists": "by_index"}`)
	for name, c := range map[string]struct {
		function string
		args     []cty.Value
		want     function.Error
	}{
		"a conflict": {
			"deepmergewith", []cty.Value{strict, json(`{"a": [1]}`), json(`[null, {"a": [2]}]`)},
			function.Error{Kind: function.ErrorConflict, Argument: 2, Path: cty.GetAttrPath("a").IndexInt(0), Sources: []int{0, 2}},
		},
		"a conflict under a mark": {
			"deepmergewith", []cty.Value{strict, under("a", json(`[{"b": 1}]`).Mark(sensitive)), json(`{"a": [{"b": 2}]}`)},
			function.Error{Kind: function.ErrorConflict, Argument: 2, Path: cty.GetAttrPath("a"), Sources: []int{0, 1}},
		},
		"a mismatch": {
			"mergeorigins", []cty.Value{json(`{"mismatches": "error"}`), json(`[{"a": []}, {"a": 1}]`)},
			function.Error{Kind: function.ErrorMismatch, Argument: 1, Path: cty.GetAttrPath("a"), Sources: []int{0, 1}},
		},
		"the first bad source": {
			"mergeall", []cty.Value{null, json(`[{}, 1, 2]`), num(3)},
			function.Error{Kind: function.ErrorArgument, Argument: 1, Path: cty.IndexIntPath(1), Sources: []int{2}},
		},
		"too few arguments": {"deepdefaults", []cty.Value{null}, function.Error{Kind: function.ErrorArgument, Argument: 1}},
		"a bad rule": {
			"deepmergewith", []cty.Value{json(`{"rules": [{"path": "a["}]}`), null},
			function.Error{Kind: function.ErrorOption, Path: cty.GetAttrPath("rules").IndexInt(0)},
		},
		"too many names": {"deepmergewith", []cty.Value{json(`{"names": ["a", "b"]}`), null}, function.Error{Kind: function.ErrorOption}},
		"a bad pattern":  {"flatteneach", []cty.Value{null, str("a"), json(`{"key": "n"}`)}, function.Error{Kind: function.ErrorOption, Argument: 1}},
		"a bad key":      {"flatteneach", []cty.Value{null, str("*"), json(`{"key": "n["}`)}, function.Error{Kind: function.ErrorOption, Argument: 2}},
		"a bad element": {
			"flatteneach", []cty.Value{json(`[{}]`), str("*"), json(`{"key": "n"}`)},
			function.Error{Kind: function.ErrorMismatch, Path: cty.IndexIntPath(0)},
		},
		"bad JSON": {
			"mergejson", []cty.Value{str("{}"), tuple(null, str("{\n\"é\": ?}"))},
			function.Error{Kind: function.ErrorSyntax, Argument: 1, Path: cty.IndexIntPath(1), Sources: []int{2}, Line: 2, Column: 6},
		},
		"bad YAML": {"yamldocuments", []cty.Value{str("a: 1\né: b: c")}, function.Error{Kind: function.ErrorSyntax, Line: 2, Column: 5}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := call(c.function, c.args...)
			got := asError(t, err)
			assert.True(t, c.want.Path.Equals(got.Path), "%#v", got.Path)
			c.want.Path = nil
			assert.Equal(t, c.want, function.Error{Kind: got.Kind, Argument: got.Argument, Sources: got.Sources, Line: got.Line, Column: got.Column})
			assert.Equal(t, got.Argument, argIndex(t, err))
			assert.EqualError(t, errors.Unwrap(err), err.Error())
			assert.NotEmpty(t, got.Kind.String())
		})
	}
}

func TestThePathOfAnErrorApplies(t *testing.T) {
	inMaps := func(v cty.Value) cty.Value {
		inner := cty.MapVal(map[string]cty.Value{"c": v})
		return cty.MapVal(map[string]cty.Value{"a": cty.ListVal([]cty.Value{under("b", inner)})})
	}
	strict := function.MergeOptions{Conflicts: function.ConflictsError, Lists: function.ListsByIndex}
	_, mergeErr := function.DeepMergeWith(strict, decode(t, `{"a": [{"b": {"c": 1}}]}`), inMaps(num(2)))
	_, eachErr := function.FlattenEach(inMaps(num(2)), str("*[0].b.c.*"), function.EachOptions{})
	options := cty.MapVal(map[string]cty.Value{"empty": num(2)})
	_, optionErr := call("deepcompact", null, options)

	for err, root := range map[error]cty.Value{mergeErr: inMaps(num(2)), eachErr: inMaps(num(2)), optionErr: options} {
		found, applyErr := asError(t, err).Path.Apply(root)
		require.NoError(t, applyErr, err)
		requireIdentical(t, num(2), found)
	}
}
