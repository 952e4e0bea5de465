package function_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"pgregory.net/rapid"
)

// options draws each option one time in three, from its listed values.
func (g gen) options(choices map[string][]cty.Value) map[string]cty.Value {
	options := map[string]cty.Value{}
	for _, name := range slices.Sorted(maps.Keys(choices)) {
		if g.oneIn(3) {
			options[name] = pick(g, choices[name]...)
		}
	}
	return options
}

func strs(texts ...string) (values []cty.Value) {
	for _, text := range texts {
		values = append(values, str(text))
	}
	return values
}

func (g gen) policy() map[string]cty.Value {
	policy := g.options(map[string][]cty.Value{
		"conflicts":  strs("first", "first", "error", "last"),
		"nulls":      strs("skip", "skip", "delete", "delete", "replace"),
		"mismatches": strs("replace", "replace", "error"),
	})
	if g.oneIn(2) {
		policy["lists"] = pick(g, strs("append", "union", "by_index", "by_key", "by_key", "replace")...)
		policy["key"] = pick(g, str("name"), str("name"), str("name"), tuple(str("name"), str("a")))
	}
	return policy
}

func (g gen) mergeOptions() cty.Value {
	options := g.policy()
	maps.Copy(options, g.options(map[string][]cty.Value{
		"empty_as_null": {cty.True, cty.True, cty.False},
		"ignore_case":   {cty.True, cty.True, cty.False},
		"depth":         {num(1), num(2), num(3), null},
	}))
	if g.oneIn(3) {
		rules := make([]cty.Value, 1+g.upTo(2))
		for i := range rules {
			rule := g.policy()
			maps.Copy(rule, g.options(map[string][]cty.Value{"objects": strs("replace", "merge")}))
			steps := make([]cty.Value, 1+g.upTo(2))
			for j := range steps {
				steps[j] = pick(g, strs("*", "**", "**", "o", "l", "k", "a", "0")...)
			}
			rule["path"] = tuple(steps...)
			rules[i] = cty.ObjectVal(rule)
		}
		options["rules"] = tuple(rules...)
	}
	return cty.ObjectVal(options)
}

func (g gen) flattenOptions() cty.Value {
	return cty.ObjectVal(g.options(map[string][]cty.Value{
		"separator": strs("/", "a", "__"),
		"lists":     strs("index", "brackets"),
		"depth":     {num(1), num(2), num(3)},
		"escape":    {cty.False},
	}))
}

func (g gen) jsonText(v cty.Value) cty.Value {
	text, err := ctyjson.Marshal(v, v.Type())
	require.NoError(g, err)
	return str(string(text))
}

// mergeText returns a text for mergejson, now and then a bad one.
func (g gen) mergeText() cty.Value {
	g.json = true
	if g.oneIn(5) {
		return pick(g, str(""), str(" null"), null, cty.NullVal(cty.String), str("{"+g.text()), g.jsonText(g.leaf()))
	}
	return g.jsonText(g.object(2))
}

// flatObject returns an input for unflattenobjects, now and then a bad one.
func (g gen) flatObject() cty.Value {
	attrs := map[string]cty.Value{}
	for range g.upTo(4) {
		key := g.text()
		for range g.upTo(2) {
			key += pick(g, ".a", ".0", ".1", "/b", "[0]", "[1]", `\.`, "."+g.text())
		}
		attrs[key] = g.value(1)
	}
	if g.oneIn(4) {
		return g.ofType(cty.Map(cty.String))
	}
	return cty.ObjectVal(attrs)
}

// args returns known, unmarked arguments for a function.
func (g gen) args(name string) []cty.Value {
	switch name {
	case "mergeall", "deepmerge":
		return g.nested(g.sources())
	case "deepmergewith", "mergeconflicts":
		return append([]cty.Value{g.mergeOptions()}, g.nested(g.sources())...)
	case "jsondecode":
		return []cty.Value{g.mergeText()}
	case "mergejson":
		return g.nested([]cty.Value{g.mergeText(), g.mergeText(), g.mergeText()})
	case "flattenobjects":
		return []cty.Value{pick(g, g.object(3), tuple(g.sources()...)), g.flattenOptions()}
	case "unflattenobjects":
		return []cty.Value{g.flatObject(), g.flattenOptions()}
	}
	return []cty.Value{
		pick(g, g.object(3), g.object(3), g.namedObjects(3), g.list(3), g.nonNull(cty.Set(cty.Object(map[string]cty.Type{"name": cty.String, "o": cty.Map(cty.Number)})))),
		pick(g, strs("*", "*.*", "o.*", "k.*", "l.*", "k.*.o", "*.o.*", "*.0", "*.*.*")...),
		cty.ObjectVal(g.options(map[string][]cty.Value{"separator": strs("a"), "escape": {cty.False}, "key": strs("name")})),
	}
}

// eachArg applies change to the arguments. It mostly spares the options, since
// a change to them affects the whole result and would test little else.
func (g gen) eachArg(name string, args []cty.Value, change func(cty.Value) cty.Value) []cty.Value {
	changed := slices.Clone(args)
	at, takesOptions := optionsArg[name]
	for i := range args {
		if steers := takesOptions && (i == at || (name == "flatteneach" && i == 1)); !steers || g.oneIn(10) {
			changed[i] = change(args[i])
		}
	}
	return changed
}

// forAllFunctions checks a property of each of the nine functions.
func forAllFunctions(t *testing.T, property func(g gen, name string)) {
	for name := range ordinary {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) { property(gen{T: t, clashes: true}, name) })
		})
	}
}
