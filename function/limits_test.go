//go:build !race

package function_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
)

// These tests leave out the ordinary form: go-cty's own walk has no limits.

const (
	tooDeep = "limit of 1,000 levels"
	tooMany = "limit of 5,000,000 values"
)

// nest wraps a value in itself again and again.
func nest(levels int, v cty.Value, wrap func(cty.Value) cty.Value) cty.Value {
	for range levels {
		v = wrap(v)
	}
	return v
}

func chain(levels int, leaf cty.Value) cty.Value {
	return nest(levels, leaf, func(v cty.Value) cty.Value { return under("a", v) })
}

func nestedJSON(levels int) cty.Value {
	return str(strings.Repeat(`{"a":`, levels) + "1" + strings.Repeat("}", levels))
}

func TestPastTheLimits(t *testing.T) {
	// Each of these unfolds to 2^40 leaves.
	objects := nest(40, num(1), func(v cty.Value) cty.Value { return cty.ObjectVal(map[string]cty.Value{"a": v, "b": v}) })
	tuples := nest(40, cty.EmptyObjectVal, func(v cty.Value) cty.Value { return tuple(v, v) })
	typed := cty.MapVal(map[string]cty.Value{"a": objects})
	options := func(text string) cty.Value { return decode(t, text) }
	longText := str(`{"a": "` + strings.Repeat("x", 1<<20) + `"}`)

	for name, c := range map[string]struct {
		function string
		args     []cty.Value
		want     string
	}{
		"deep JSON":                 {"jsondecode", []cty.Value{nestedJSON(50000)}, tooDeep},
		"deep JSON, one level over": {"jsondecode", []cty.Value{nestedJSON(1001)}, tooDeep},
		"deep JSON that loses":      {"mergejson", []cty.Value{nestedJSON(50000), nestedJSON(1)}, tooDeep},
		"a long number":             {"jsondecode", []cty.Value{str(strings.Repeat("7", 20<<20))}, "limit of 100,000 characters"},
		"one long text, shared":     {"mergejson", []cty.Value{nest(20, longText, func(v cty.Value) cty.Value { return tuple(v, v) })}, tooMany},
		"a key of many steps":       {"unflattenobjects", []cty.Value{under(strings.Repeat("a.", 500000), null)}, tooDeep},
		"a key of many indices":     {"unflattenobjects", []cty.Value{under(strings.Repeat("[0]", 500000), null), options(`{"lists": "brackets"}`)}, tooDeep},
		"deep sources":              {"mergeall", []cty.Value{nest(1001, null, func(v cty.Value) cty.Value { return tuple(v) })}, tooDeep},
		"a deep merge":              {"deepmerge", []cty.Value{chain(1001, num(1)), chain(1001, num(2))}, tooDeep},
		"a deep comparison":         {"mergeconflicts", []cty.Value{null, chain(50000, num(1)), chain(1, num(2))}, tooDeep},
		"a deep flatten":            {"flattenobjects", []cty.Value{chain(1001, num(1))}, tooDeep},
		"shared sources":            {"mergeall", []cty.Value{tuples}, tooMany},
		"a shared element type":     {"mergeall", []cty.Value{typed, typed}, tooMany},
		"shared, with an unknown":   {"mergeall", []cty.Value{objects, cty.DynamicVal}, tooMany},
		"shared objects":            {"deepmerge", []cty.Value{objects, objects}, tooMany},
		"shared unknown objects":    {"deepmerge", []cty.Value{under("a", cty.UnknownVal(objects.Type())), under("a", cty.UnknownVal(objects.Type()))}, tooMany},
		"shared, in a patch":        {"deepmergewith", []cty.Value{options(`{"nulls": "delete"}`), null, objects}, tooMany},
		"shared, under union":       {"deepmergewith", []cty.Value{options(`{"lists": "union"}`), under("l", tuples), under("l", tuples)}, tooMany},
		"shared, by index":          {"deepmergewith", []cty.Value{options(`{"lists": "by_index"}`), under("l", tuples), under("l", tuples)}, tooMany},
		"shared options":            {"deepmergewith", []cty.Value{objects}, tooMany},
		"shared, in a report":       {"mergeconflicts", []cty.Value{null, objects, objects}, tooMany},
		"shared, flattened":         {"flattenobjects", []cty.Value{objects}, tooMany},
		"shared, matched":           {"flatteneach", []cty.Value{objects, str(strings.Repeat("*.", 39) + "*")}, tooMany},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := callBound(c.function, c.args...)
			require.ErrorContains(t, err, c.want)
			assert.Less(t, argIndex(t, err), len(c.args))
			assert.Less(t, len(err.Error()), 400)
		})
	}

	t.Run("what is not opened is not counted", func(t *testing.T) {
		got, err := callBound("deepmerge", objects, under("c", tuples))
		require.NoError(t, err)
		assert.Equal(t, 3, got.LengthInt())
	})
}

func TestWithinTheLimits(t *testing.T) {
	must := func(name string, args ...cty.Value) cty.Value {
		v, err := callBound(name, args...)
		require.NoError(t, err)
		return v
	}

	t.Run("1,000 levels", func(t *testing.T) {
		deep := must("jsondecode", nestedJSON(1000))
		merged := must("deepmerge", chain(1000, num(2)), deep)
		assert.Equal(t, data(deep), data(must("unflattenobjects", must("flattenobjects", merged))))
	})

	t.Run("a pattern of many double stars", func(t *testing.T) {
		for _, path := range []string{strings.Repeat("**.", 100000) + "a", strings.Repeat("**.a.", 500) + "**"} {
			options := under("rules", tuple(cty.ObjectVal(map[string]cty.Value{"path": str(path), "lists": str("append")})))
			got := must("deepmergewith", options, chain(900, tuple(num(1))), chain(900, tuple(num(2))))
			assert.Equal(t, data(chain(900, tuple(num(1), num(2)))), data(got))
		}
	})

	t.Run("a mark below an unknown at every level", func(t *testing.T) {
		sources := []cty.Value{chain(500, tuple(slices.Repeat([]cty.Value{num(1)}, 20000)...).Mark(sensitive))}
		for levels := range 500 {
			sources = append(sources, chain(levels, cty.DynamicVal))
		}
		slices.Reverse(sources)
		assert.Equal(t, data(cty.DynamicVal.Mark(sensitive)), data(must("deepmerge", sources...)))
	})

	t.Run("huge numbers under union", func(t *testing.T) {
		numbers := under("l", must("jsondecode", str("[1e999999999, 1e99999999, 1e-99999999, 2e99999999]")))
		got := must("deepmergewith", under("lists", str("union")), numbers, numbers)
		assert.Equal(t, 4, got.GetAttr("l").LengthInt())
	})

	t.Run("a million values", func(t *testing.T) {
		const n = 100000
		texts := make([]string, n)
		for i := range texts {
			id := strconv.Itoa(i)
			texts[i] = `{"p` + id + `": {"type": "String", "metadata": {"name": "` + id + `"}, "allowed": [1, 2]}, "all": {"ids": [` + id + `]}}`
		}
		sources := must("jsondecode", str("["+strings.Join(texts, ",")+"]"))
		assert.Equal(t, n+1, must("mergejson", strs(texts...)...).LengthInt())
		assert.Equal(t, 1, must("mergeconflicts", under("depth", num(1)), sources, sources).LengthInt())

		merged := must("deepmergewith", decode(t, `{"lists": "union", "nulls": "delete", "ignore_case": true}`), sources)
		assert.Equal(t, n, merged.GetAttr("all").GetAttr("ids").LengthInt())
		assert.Equal(t, 3*n+1, must("flatteneach", merged, str("*.*")).LengthInt())

		options := under("lists", str("brackets"))
		flat := must("flattenobjects", sources, options)
		assert.Equal(t, 4*n+1, flat.LengthInt())
		assert.Equal(t, n+1, must("unflattenobjects", flat, options).LengthInt())
	})
}
