package function_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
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
		policy["lists"] = pick(g, strs("append", "prepend", "union", "by_index", "by_key", "by_key", "replace")...)
		if policy["lists"].AsString() == "by_key" {
			policy["key"] = pick(g, str("name"), str("name"), str("name"), str("name"), tuple(str("name"), str("a")), str("o.name"))
		}
		if (policy["key"] != cty.NilVal || policy["lists"].AsString() == "union") && g.oneIn(2) {
			policy["order"] = str("later")
		}
	}
	return policy
}

func (g gen) mergeOptions() cty.Value {
	options := g.policy()
	maps.Copy(options, g.options(map[string][]cty.Value{
		"empty_as_null": {cty.True, cty.True, cty.False},
		"ignore_case":   {cty.True, cty.True, cty.False},
		"depth":         {num(1), num(2), num(3), null},
		"directives":    {cty.True},
	}))
	if g.oneIn(5) {
		options["ignore"] = tuple(pick(g, strs("a", "o", "**.a", "**.name", "*.o", "k[*].o", "l.*", "o.*.a")...), pick(g, strs("p", "**.p")...))
	}
	if g.oneIn(12) {
		options["additions"] = str("error")
	}
	if g.oneIn(3) {
		rules := make([]cty.Value, 1+g.upTo(2))
		policies := make([]map[string]cty.Value, len(rules))
		indicesMove := options["directives"] != cty.NilVal || options["order"] != cty.NilVal
		for i := range policies {
			policies[i] = g.policy()
			indicesMove = indicesMove || policies[i]["order"] != cty.NilVal
		}
		for i, rule := range policies {
			maps.Copy(rule, g.options(map[string][]cty.Value{"objects": strs("replace", "merge"), "additions": strs("allow", "allow", "error")}))
			if options["depth"] != cty.NilVal && rule["objects"] == str("merge") { // it cannot undo the depth
				delete(rule, "objects")
			}
			if len(rule) == 0 {
				rule["conflicts"] = pick(g, strs("first", "last")...)
			}
			steps := make([]cty.Value, 1+g.upTo(2))
			for j := range steps {
				steps[j] = pick(g, strs("*", "**", "**", "o", "l", "k", "a", "0")...)
				// A rule may not go below the depth, and a deletion or an order changes an index.
				tooDeep := j > 0 && options["depth"] != cty.NilVal
				if tooDeep || (indicesMove && steps[j].AsString() == "0") {
					steps[j] = pick(g, str("*"), str("**"))
				}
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

// yamlText returns a text for yamldocuments.
func (g gen) yamlText() cty.Value {
	g.json = true
	text := g.jsonText(g.value(2)).AsString() // JSON is YAML too
	return str(text + pick(g, "", "", "", "\n---\n", "\n---\n"+g.text()+": &a [1]\nb: *a", "\n---\n"+pick(g, "*", "!", "- no\n- !x ")+g.text()))
}

// withDirectives puts some into the objects and tuples of a source.
func (g gen) withDirectives(source cty.Value) cty.Value {
	directive := func(names ...string) cty.Value { return under("$patch", str(pick(g, names...))) }
	var add func(v cty.Value, key string) cty.Value
	add = func(v cty.Value, key string) cty.Value {
		switch ty := v.Type(); {
		case v.IsNull():
		case ty.IsObjectType():
			attrs := map[string]cty.Value{}
			for name, attr := range v.Elements() {
				attrs[name.AsString()] = add(attr, name.AsString())
			}
			if g.oneIn(6) && (key != "" || g.oneIn(4)) {
				attrs["$patch"] = str(pick(g, "replace", "replace", "merge"))
			} else if g.oneIn(8) && key != "" && key != "element" {
				attrs["$patch"] = str("delete")
			}
			return cty.ObjectVal(attrs)
		case ty.IsTupleType():
			var elements []cty.Value
			for _, element := range v.Elements() {
				elements = append(elements, add(element, "element"))
			}
			if g.oneIn(6) {
				elements = slices.Insert(elements, g.upTo(len(elements)), directive("replace", "replace", "merge", "nonsense"))
			}
			if key == "k" && g.deletions && g.oneIn(2) {
				deleted := cty.ObjectVal(map[string]cty.Value{"name": str(pick(g, "x", "y")), "$patch": str("delete")})
				elements = slices.Insert(elements, g.upTo(len(elements)), deleted)
			}
			return tuple(elements...)
		}
		return v
	}
	return add(source, "")
}

// mergeCall returns options, and sources that suit them.
func (g gen) mergeCall() (options cty.Value, sources []cty.Value) {
	attrs := map[string]cty.Value{}
	maps.Copy(attrs, g.mergeOptions().AsValueMap())
	if g.json = g.oneIn(8); g.json {
		attrs["decode"] = str(pick(g, "json", "yaml"))
		attrs["lines"] = cty.BoolVal(g.oneIn(2))
	}
	sources = g.sources()
	g.deletions = attrs["key"] != cty.NilVal || g.oneIn(10)
	var names []cty.Value
	for i := range sources {
		if attrs["directives"] != cty.NilVal && (i > 0 || g.oneIn(8)) {
			sources[i] = g.withDirectives(sources[i])
		}
		if g.json && !g.oneIn(3) {
			sources[i] = g.jsonText(sources[i])
		}
		names = append(names, str("layer"+strconv.Itoa(i)))
	}
	if g.oneIn(4) {
		attrs["names"] = tuple(names...)
	}
	return cty.ObjectVal(attrs), sources
}

// pod returns a container whose ports may repeat, or lack their protocol.
func (g gen) pod() cty.Value {
	ports := make([]cty.Value, g.upTo(3))
	for i := range ports {
		port := g.options(map[string][]cty.Value{"protocol": {str("TCP"), str("UDP"), null}, "a": {num(1), num(2), null}})
		port["containerPort"] = num(g.upTo(1))
		if g.oneIn(8) {
			port["$patch"] = str("delete")
		}
		ports[i] = cty.ObjectVal(port)
	}
	return under("containers", tuple(cty.ObjectVal(map[string]cty.Value{"name": str("w"), "ports": tuple(ports...)})))
}

// changes returns sources for deepset, whose paths mostly follow what is in v.
func (g gen) changes(v cty.Value) []cty.Value {
	sources := make([]cty.Value, pick(g, 1, 1, 2, 2, 3, 12))
	for i := range sources {
		attrs := map[string]cty.Value{}
		for range pick(g, 1, 1, 1, 2) {
			value := g.value(1)
			if len(sources) > 3 { // so many would otherwise nearly always go into a leaf
				value = g.object(0)
			}
			attrs[g.pathInto(v)] = value
		}
		sources[i] = cty.ObjectVal(attrs)
	}
	return sources
}

func (g gen) pathInto(v cty.Value) string {
	var steps []string
	for len(steps) == 0 || g.oneIn(2) {
		isLeaf := !v.IsNull() && (!v.CanIterateElements() || v.Type().IsSetType())
		if isLeaf && !g.oneIn(20) {
			break
		}
		step, child := pick(g, "new", "new", "a", "*"), null
		if !isLeaf && !v.IsNull() && v.LengthInt() > 0 && (isList(v.Type()) || !g.oneIn(4)) {
			at := g.upTo(v.LengthInt() - 1)
			step, child = strconv.Itoa(at), v.AsValueSlice()[at]
			if isObject(v.Type()) {
				step = slices.Sorted(maps.Keys(v.AsValueMap()))[at]
			}
		}
		steps = append(steps, pick(g, step, step, step, step, "*"))
		v = child
	}
	return strings.Join(steps, ".")
}

// diffCall returns options, and two values that are much alike.
func (g gen) diffCall() []cty.Value {
	options := map[string]cty.Value{}
	maps.Copy(options, g.mergeOptions().AsValueMap())
	g.json = g.oneIn(8)
	before := pick(g, g.object(3), g.object(3), under("k", g.namedObjects(2)), g.value(3))
	after := pick(g, g.variant(before), g.variant(before), before, g.object(3), under("k", g.namedObjects(2)))
	if g.json && !before.IsNull() && isObject(before.Type()) && after.Type() != cty.String {
		options["decode"] = str(pick(g, "json", "yaml"))
		before = g.jsonText(before)
	}
	return []cty.Value{cty.ObjectVal(options), before, after}
}

// defaults returns some for deepdefaults, with stars at any level.
func (g gen) defaults(depth int) cty.Value {
	if depth == 0 || g.oneIn(5) {
		return g.value(1)
	}
	attrs := map[string]cty.Value{}
	for _, key := range g.keys() {
		attrs[key] = g.defaults(depth - 1)
	}
	if g.oneIn(2) {
		attrs["*"] = g.defaults(depth - 1)
	}
	if g.oneIn(10) {
		attrs[pick(g, `\*`, `\\*`)] = g.leaf()
	}
	return cty.ObjectVal(attrs)
}

// args returns known, unmarked arguments for a function.
func (g gen) args(name string) []cty.Value {
	switch name {
	case "mergeall", "deepmerge":
		return g.nested(g.sources())
	case "deepmergewith", "mergeconflicts", "mergeorigins":
		options, sources := g.mergeCall()
		if g.oneIn(10) {
			options, sources = under("preset", str("kubernetes")), []cty.Value{g.pod(), g.pod(), g.pod()}
		}
		return append([]cty.Value{options}, g.nested(sources)...)
	case "deepdiff":
		return g.diffCall()
	case "deepset":
		v := g.object(3)
		return append([]cty.Value{v}, g.nested(g.changes(v))...)
	case "deepdefaults":
		v, defaults := pick(g, g.object(3), g.object(3), g.value(3)), g.defaults(3)
		if isObject(v.Type()) && !isObject(defaults.Type()) {
			defaults = under("*", defaults)
		}
		return []cty.Value{v, defaults, under("create", cty.BoolVal(!g.oneIn(3)))}
	case "deepcompact":
		return []cty.Value{pick(g, g.object(3), g.object(3), g.value(3)), under("empty", cty.BoolVal(g.oneIn(2)))}
	case "yamldocuments":
		return []cty.Value{g.yamlText(), cty.ObjectVal(g.options(map[string][]cty.Value{"tags": strs("keep"), "yes_no": {cty.True}}))}
	case "jsondecode":
		return []cty.Value{g.mergeText()}
	case "mergejson":
		return g.nested([]cty.Value{g.mergeText(), g.mergeText(), g.mergeText()})
	case "flattenobjects":
		return []cty.Value{pick(g, g.object(3), tuple(g.sources()...)), g.flattenOptions()}
	case "unflattenobjects":
		return []cty.Value{g.flatObject(), g.flattenOptions()}
	}
	pattern := pick(g, "*", "*.*", "o.*", "k[*]", "l.*", "k.*.o", "*.o.*", "*.0", "*.*.*")
	byStar := make([]cty.Value, strings.Count(pattern, "*"))
	for i := range byStar {
		byStar[i] = pick(g, null, null, str("name"))
	}
	return []cty.Value{
		pick(g, g.object(3), g.object(3), g.namedObjects(3), g.list(3), g.nonNull(cty.Set(cty.Object(map[string]cty.Type{"name": cty.String, "o": cty.Map(cty.Number)})))),
		str(pattern),
		cty.ObjectVal(g.options(map[string][]cty.Value{"separator": strs("a"), "escape": {cty.False}, "key": {str("name"), str("name"), tuple(byStar...)}, "parents": {cty.True}})),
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

// check tries a property, which returns false for a case that it could not judge
// because a call failed. Too many of those would leave it testing nothing.
func check(t *testing.T, property func(g gen) (judged bool)) {
	t.Helper()
	t.Parallel()
	cases, skipped := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		if cases++; !property(gen{T: t}) {
			skipped++
		}
	})
	require.LessOrEqual(t, skipped*5, cases*2, "%d of %d cases were skipped", skipped, cases)
}

// forAllFunctions checks a property of every function.
func forAllFunctions(t *testing.T, property func(g gen, name string) (judged bool)) {
	for name := range declarations {
		t.Run(name, func(t *testing.T) {
			check(t, func(g gen) bool {
				g.clashes = true
				return property(g, name)
			})
		})
	}
}
