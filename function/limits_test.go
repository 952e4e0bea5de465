package function_test

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// These tests leave out the ordinary form: go-cty's own walk has no limits.

var fullSize = flag.Bool("full-size", false, "test the real limit on values, rather than one that is a hundredth of it")

const tooDeep = "limit of 1,000 levels"

// scale returns what the limit on values is divided by, and the message past it.
func scale() (divisor int, tooMany string) {
	if *fullSize {
		return 1, "limit of 5,000,000 values"
	}
	return 100, "limit of 50,000 values"
}

func callScaled(name string, args ...cty.Value) (cty.Value, error) {
	var config function.Config
	if divisor, _ := scale(); divisor > 1 {
		config.MaxValues = 5_000_000 / divisor
	}
	return declared(config, name).Call(args)
}

func declared(config function.Config, name string) function.Declaration {
	all := config.Declarations()
	return all[slices.IndexFunc(all, func(d function.Declaration) bool { return d.Name == name })]
}

func TestAHostsLimitHoldsInEveryForm(t *testing.T) {
	config := function.Config{MaxValues: 10}
	own, err := config.NewDeepMerge(function.MergeOptions{Lists: function.ListsAppend})
	require.NoError(t, err)
	small, large := cty.ObjectVal(numbered(2, num(1))), cty.ObjectVal(numbered(20, num(1)))
	for _, d := range []function.Declaration{declared(config, "deepmerge"), own} {
		for _, call := range []func([]cty.Value) (cty.Value, error){d.Call, d.CallStable, d.Func.Call} {
			_, err := call([]cty.Value{small, small})
			assert.NoError(t, err)
			_, err = call([]cty.Value{large, large})
			assert.ErrorContains(t, err, "limit of 10 values")
		}
	}
}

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
	_, tooMany := scale()
	bomb := "k0: &k0 [x, x]\n"
	for i := 1; i <= 40; i++ {
		bomb += fmt.Sprintf("k%d: &k%[1]d [*k%d, *k%[2]d]\n", i, i-1)
	}
	chained := "k0: &k0 x\n"
	for i := 1; i <= 20; i++ {
		chained += fmt.Sprintf("k%d: &k%[1]d %s*k%d%s\n", i, strings.Repeat("[", 60), i-1, strings.Repeat("]", 60))
	}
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
		"deep JSON":                     {"jsondecode", []cty.Value{nestedJSON(50000)}, tooDeep},
		"deep JSON, one level over":     {"jsondecode", []cty.Value{nestedJSON(1001)}, tooDeep},
		"deep JSON that loses":          {"mergejson", []cty.Value{nestedJSON(50000), nestedJSON(1)}, tooDeep},
		"a long number":                 {"jsondecode", []cty.Value{str(strings.Repeat("7", 1<<20))}, "limit of 100,000 characters"},
		"a long number in YAML":         {"yamldocuments", []cty.Value{str("0." + strings.Repeat("7", 1<<20))}, "limit of 100,000 characters"},
		"deep YAML":                     {"yamldocuments", []cty.Value{nestedJSON(50000)}, tooDeep},
		"deep YAML, one level over":     {"yamldocuments", []cty.Value{nestedJSON(1001)}, tooDeep},
		"deep YAML by aliases":          {"yamldocuments", []cty.Value{str(chained)}, tooDeep},
		"an alias bomb":                 {"yamldocuments", []cty.Value{str(bomb)}, tooMany},
		"an alias bomb as a source":     {"deepmergewith", []cty.Value{options(`{"decode": "yaml"}`), str(bomb)}, tooMany},
		"deep defaults":                 {"deepdefaults", []cty.Value{null, chain(1001, num(1))}, tooDeep},
		"a deep compaction":             {"deepcompact", []cty.Value{chain(1001, null)}, tooDeep},
		"deep origins":                  {"mergeorigins", []cty.Value{null, chain(50000, null)}, tooDeep},
		"shared defaults":               {"deepdefaults", []cty.Value{null, objects}, tooMany},
		"shared, filled":                {"deepdefaults", []cty.Value{objects, nest(40, num(1), func(v cty.Value) cty.Value { return under("*", v) })}, tooMany},
		"shared, compacted":             {"deepcompact", []cty.Value{objects}, tooMany},
		"a shared type, compacted":      {"deepcompact", []cty.Value{cty.UnknownVal(tuples.Type())}, tooMany},
		"shared, with directives":       {"deepmergewith", []cty.Value{options(`{"directives": true}`), null, objects}, tooMany},
		"shared origins":                {"mergeorigins", []cty.Value{null, objects}, tooMany},
		"one long text, shared":         {"mergejson", []cty.Value{nest(20, longText, func(v cty.Value) cty.Value { return tuple(v, v) })}, tooMany},
		"the same, to be decoded":       {"deepmergewith", []cty.Value{options(`{"decode": "json"}`), nest(12, longText, func(v cty.Value) cty.Value { return tuple(v, v) })}, tooMany},
		"shared, in a diff":             {"deepdiff", []cty.Value{null, objects, objects}, tooMany},
		"shared, checked for additions": {"deepmergewith", []cty.Value{options(`{"additions": "error", "depth": 1}`), objects, objects}, tooMany},
		"a deep diff":                   {"deepdiff", []cty.Value{null, chain(1001, num(1)), chain(1001, num(2))}, tooDeep},
		"shared, set":                   {"deepset", []cty.Value{objects, under(strings.Repeat("*.", 39)+"*", null)}, tooMany},
		"a long path to set":            {"deepset", []cty.Value{null, under(strings.Repeat("a.", 5000)+"a", null)}, tooDeep},
		"a key of many steps":           {"unflattenobjects", []cty.Value{under(strings.Repeat("a.", 500000), null)}, tooDeep},
		"a key of many indices":         {"unflattenobjects", []cty.Value{under(strings.Repeat("[0]", 500000), null), options(`{"lists": "brackets"}`)}, tooDeep},
		"deep sources":                  {"mergeall", []cty.Value{nest(1001, null, func(v cty.Value) cty.Value { return tuple(v) })}, tooDeep},
		"a deep merge":                  {"deepmerge", []cty.Value{chain(1001, num(1)), chain(1001, num(2))}, tooDeep},
		"a deep comparison":             {"mergeconflicts", []cty.Value{null, chain(50000, num(1)), chain(1, num(2))}, tooDeep},
		"a deep flatten":                {"flattenobjects", []cty.Value{chain(1001, num(1))}, tooDeep},
		"shared sources":                {"mergeall", []cty.Value{tuples}, tooMany},
		"a shared element type":         {"mergeall", []cty.Value{typed, typed}, tooMany},
		"shared, with an unknown":       {"mergeall", []cty.Value{objects, cty.DynamicVal}, tooMany},
		"shared objects":                {"deepmerge", []cty.Value{objects, objects}, tooMany},
		"shared unknown objects":        {"deepmerge", []cty.Value{under("a", cty.UnknownVal(objects.Type())), under("a", cty.UnknownVal(objects.Type()))}, tooMany},
		"shared, in a patch":            {"deepmergewith", []cty.Value{options(`{"nulls": "delete"}`), null, objects}, tooMany},
		"shared, under union":           {"deepmergewith", []cty.Value{options(`{"lists": "union"}`), under("l", tuples), under("l", tuples)}, tooMany},
		"shared, by index":              {"deepmergewith", []cty.Value{options(`{"lists": "by_index"}`), under("l", tuples), under("l", tuples)}, tooMany},
		"shared options":                {"deepmergewith", []cty.Value{objects}, tooMany},
		"shared, in a report":           {"mergeconflicts", []cty.Value{null, objects, objects}, tooMany},
		"shared, flattened":             {"flattenobjects", []cty.Value{objects}, tooMany},
		"shared, matched":               {"flatteneach", []cty.Value{objects, str(strings.Repeat("*.", 39) + "*")}, tooMany},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := callScaled(c.function, c.args...)
			require.ErrorContains(t, err, c.want)
			assert.Equal(t, function.ErrorLimit, asError(t, err).Kind)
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

	t.Run("many short lists that lead a long one", func(t *testing.T) {
		var long, sources []cty.Value
		for i := range int64(2000) {
			long = append(long, cty.NumberIntVal(i))
			sources = append(sources, under("l", tuple(cty.NumberIntVal(-1-i), long[i])))
		}
		options := cty.ObjectVal(map[string]cty.Value{"lists": str("union"), "order": str("later")})
		got, err := callScaled("deepmergewith", options, under("l", tuple(long...)), tuple(sources...))
		require.NoError(t, err)
		assert.Equal(t, 4000, got.GetAttr("l").LengthInt())
	})

	t.Run("huge numbers under union", func(t *testing.T) {
		numbers := under("l", must("jsondecode", str("[1e999999999, 1e99999999, 1e-99999999, 2e99999999]")))
		got := must("deepmergewith", under("lists", str("union")), numbers, numbers)
		assert.Equal(t, 4, got.GetAttr("l").LengthInt())
	})
}

// The manual promises that input of a million values fits, in every function.
func TestAMillionValuesFit(t *testing.T) {
	divisor, _ := scale()
	million := 1_000_000 / divisor
	must := func(t *testing.T, name string, args ...cty.Value) cty.Value {
		t.Helper()
		v, err := callScaled(name, args...)
		require.NoError(t, err, name)
		return v
	}
	everyFunction := func(t *testing.T, sources cty.Value, keys int) {
		for _, options := range []string{
			`{}`, `{"lists": "union", "nulls": "delete", "ignore_case": true, "directives": true}`,
			`{"lists": "by_key", "key": "name", "conflicts": "first", "rules": [{"path": "**.name", "nulls": "skip"}]}`,
		} {
			assert.Equal(t, keys, must(t, "deepmergewith", decode(t, options), tuple(cty.EmptyObjectVal, sources)).LengthInt()+deleted(options, sources))
			must(t, "mergeorigins", decode(t, options), sources)
			must(t, "mergeconflicts", decode(t, options), sources)
			must(t, "deepdiff", decode(t, options), sources.Index(num(0)), sources.Index(num(1)))
		}
		assert.Equal(t, keys, must(t, "mergeall", sources).LengthInt())
		assert.Equal(t, keys, must(t, "deepmerge", sources).LengthInt())
		assert.Equal(t, sources.LengthInt(), must(t, "deepcompact", sources, under("empty", cty.True)).LengthInt())
		assert.Equal(t, sources.LengthInt(), must(t, "deepdefaults", sources, under("*", under("added", num(1)))).LengthInt())
		assert.Equal(t, sources.LengthInt(), must(t, "deepset", sources, under("*.added", num(1))).LengthInt())
		assert.Equal(t, keys, must(t, "deepset", null, sources).LengthInt())
		must(t, "flatteneach", sources, str("*.*"), under("parents", cty.True))
		brackets := under("lists", str("brackets"))
		assert.Equal(t, keys, must(t, "unflattenobjects", must(t, "flattenobjects", sources, brackets), brackets).LengthInt())
	}

	t.Run("policies", func(t *testing.T) {
		texts := make([]string, million/11)
		for i := range texts {
			id := strconv.Itoa(i)
			texts[i] = `{"p` + id + `": {"type": "String", "metadata": {"name": "` + id + `"}, "allowed": [1, 2]}, "all": {"ids": [` + id + `]}}`
		}
		whole := str("[" + strings.Join(texts, ",\n") + "]")
		sources := must(t, "jsondecode", whole)
		assert.Equal(t, million-1, must(t, "yamldocuments", str(strings.Repeat("- 1\n", million-1))).Index(num(0)).LengthInt())
		assert.Equal(t, len(texts)+1, must(t, "mergejson", strs(texts...)...).LengthInt())
		assert.Equal(t, len(texts)+1, must(t, "mergeorigins", decode(t, `{"decode": "json", "directives": true}`), tuple(strs(texts...)...)).LengthInt())
		everyFunction(t, sources, len(texts)+1)
	})

	t.Run("every leaf in conflict, deep down", func(t *testing.T) {
		layer := func(n int) cty.Value { return chain(12, cty.ObjectVal(numbered(million/2-20, num(n)))) }
		assert.Equal(t, million/2-20, must(t, "mergeconflicts", null, layer(1), layer(2)).LengthInt())
		everyFunction(t, tuple(layer(1), layer(2)), 1)
	})

	t.Run("keyed lists", func(t *testing.T) {
		layer := func(n int) cty.Value {
			elements := make([]cty.Value, million/6-1)
			for i := range elements {
				elements[i] = cty.ObjectVal(map[string]cty.Value{"name": num(i), "port": num(n)})
			}
			return under("l", cty.ListVal(elements))
		}
		everyFunction(t, tuple(layer(1), layer(2)), 1)
	})

	t.Run("maps of wide objects", func(t *testing.T) {
		resource := cty.ObjectVal(numbered(200, str("x")))
		sources := make([]cty.Value, 13000/divisor)
		for i := range sources {
			sources[i] = cty.MapVal(map[string]cty.Value{"r" + strconv.Itoa(i): resource})
		}
		assert.True(t, must(t, "mergeall", sources...).Type().IsMapType())
		everyFunction(t, tuple(sources[:million/202]...), million/202)
	})

	t.Run("nulls of a wide type", func(t *testing.T) {
		nulls := cty.MapVal(numbered(8000/divisor, cty.NullVal(cty.ObjectVal(numbered(800, str(""))).Type())))
		assert.True(t, must(t, "mergeall", nulls, nulls).Type().IsMapType())
		everyFunction(t, tuple(nulls, nulls), nulls.LengthInt())
	})
}

// deleted counts the keys that some options delete, where all sources are alike.
func deleted(options string, sources cty.Value) (n int) {
	for _, attr := range sources.Index(num(0)).Elements() {
		if attr.IsNull() && strings.Contains(options, "delete") {
			n++
		}
	}
	return n
}

func numbered(n int, v cty.Value) map[string]cty.Value {
	attrs := make(map[string]cty.Value, n)
	for i := range n {
		attrs["k"+strconv.Itoa(i)] = v
	}
	return attrs
}

// A report copies a path for each entry, which is work that no value accounts for.
func TestLongPathsCountAgainstTheLimit(t *testing.T) {
	report := declared(function.Config{MaxValues: 5000}, "mergeconflicts")
	conflictsBelow := func(levels int) error {
		layer := func(n int) cty.Value { return chain(levels, cty.ObjectVal(numbered(200, num(n)))) }
		_, err := report.Call([]cty.Value{null, layer(1), layer(2)})
		return err
	}
	assert.NoError(t, conflictsBelow(8))
	assert.ErrorContains(t, conflictsBelow(400), "limit of 5,000 values")
}
