package function_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// plainFill is the meaning of deepdefaults on known values, apart from types. A
// missing value is cty.NilVal.
func plainFill(v, defaults cty.Value, create bool) cty.Value {
	absent := v == cty.NilVal || v.IsNull()
	isLeaf := defaults.IsNull() || !isObject(defaults.Type())
	switch {
	case absent && !isLeaf && !create:
		return v
	case absent && (isLeaf || defaults.LengthInt() == 0):
		return defaults
	case isLeaf || defaults.LengthInt() == 0:
		return v
	}
	named := defaults.AsValueMap()
	every, hasStar := named["*"]
	delete(named, "*")
	switch {
	case absent:
		if created := plainFill(cty.EmptyObjectVal, defaults, create); created.LengthInt() > 0 {
			return created
		}
	case isList(v.Type()) && (hasStar || holdsObjects(v)):
		elements := v.AsValueSlice()
		for i := range elements {
			if !elements[i].IsNull() {
				elements[i] = plainFill(elements[i], cty.ObjectVal(named), create)
			}
			if hasStar {
				elements[i] = plainFill(elements[i], every, create)
			}
		}
		return unlessSet(v, elements)
	case isObject(v.Type()):
		attrs := map[string]cty.Value{}
		maps.Copy(attrs, v.AsValueMap())
		for key, inner := range named {
			key = strings.Replace(key, `\*`, "*", 1)
			if filled := plainFill(attrs[key], inner, create); filled != cty.NilVal {
				attrs[key] = filled
			}
		}
		for key, attr := range attrs {
			if hasStar {
				attrs[key] = plainFill(attr, every, create)
			}
		}
		return cty.ObjectVal(attrs)
	}
	return v
}

// unlessSet returns the elements as a tuple, unless they come from a set.
func unlessSet(original cty.Value, elements []cty.Value) cty.Value {
	if original.Type().IsSetType() {
		panic(errSet)
	}
	return tuple(elements...)
}

var errSet = errors.New("a set was opened")

// agreesUnlessSet compares data. It returns false if want opens a set, whose order
// the plain definitions do not follow: the named cases cover those.
func agreesUnlessSet(g gen, got cty.Value, want func() cty.Value) (judged bool) {
	defer func() {
		if r := recover(); r != nil && r != errSet { //nolint:errorlint // it is our own panic
			panic(r)
		}
	}()
	require.Equal(g, data(want()), data(got))
	return true
}

func TestDeepDefaultsIsItsPlainDefinition(t *testing.T) {
	check(t, func(g gen) bool {
		args := g.args("deepdefaults")
		g.Logf("arguments:%s", show(args))
		got, err := callDirect("deepdefaults", args...)
		require.NoError(g, err)
		return agreesUnlessSet(g, got, func() cty.Value { return plainFill(args[0], args[1], args[2].GetAttr("create").True()) })
	})
}

func plainCompact(v cty.Value, empty bool) cty.Value {
	switch {
	case v.IsNull() || !v.CanIterateElements() || (v.Type().IsSetType() && v.Type().ElementType().IsPrimitiveType()):
		return v
	case isList(v.Type()):
		elements := v.AsValueSlice()
		for i := range elements {
			elements[i] = plainCompact(elements[i], empty)
		}
		return unlessSet(v, elements)
	}
	attrs := map[string]cty.Value{}
	for key, attr := range v.AsValueMap() {
		attr = plainCompact(attr, empty)
		if text := data(attr); text != "null" && (!empty || !slices.Contains([]string{data(str("")), "[]", "{}"}, text)) {
			attrs[key] = attr
		}
	}
	return cty.ObjectVal(attrs)
}

func TestDeepCompactIsItsPlainDefinition(t *testing.T) {
	check(t, func(g gen) bool {
		v, options := g.object(3), function.CompactOptions{Empty: g.oneIn(2)}
		g.Logf("%+v:%s", options, show{v})
		got, err := function.DeepCompact(v, options)
		require.NoError(g, err)
		again, err := function.DeepCompact(got, options)
		require.NoError(g, err)
		requireIdentical(g, got, again)
		return agreesUnlessSet(g, got, func() cty.Value { return plainCompact(v, options.Empty) })
	})
}

func TestWhatNeedsNoChangeIsNotRebuilt(t *testing.T) {
	v := cty.ObjectVal(numbered(1000, decode(t, `{"a": {"b": 1}, "l": [{"c": 2}]}`)))
	defaults := decode(t, `{"*": {"a": {"b": 5}, "l": {"*": {"c": 5}}}}`)
	assert.Less(t, testing.AllocsPerRun(3, func() { _, _ = function.DeepDefaults(v, defaults) }), 100.0)
	assert.Less(t, testing.AllocsPerRun(3, func() { _, _ = function.DeepCompact(v, function.CompactOptions{Empty: true}) }), 100.0)
}

func TestDeepDefaultsTakesOneSetOfOptions(t *testing.T) {
	_, err := function.DeepDefaults(null, null, function.DefaultsOptions{}, function.DefaultsOptions{NoCreate: true})
	assert.EqualError(t, err, "expected at most one object of options")
}
