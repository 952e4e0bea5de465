package bench

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/ctymerge/go-cty-merge/function"
)

var valuesFile = flag.String("values", "", "a Helm values `file` to time beside the generated one")

// forValuesFiles runs a benchmark on each large YAML text.
func forValuesFiles(b *testing.B, run func(b *testing.B, text string)) {
	b.Run("chart", func(b *testing.B) { run(b, generateYAML(commentedYAML)) })
	if *valuesFile != "" {
		b.Run("values", func(b *testing.B) { run(b, string(readFile(b, *valuesFile))) })
	}
}

// forDocuments runs a benchmark on each large value: the parameters of each policy under
// its number, and the values files.
func forDocuments(b *testing.B, run func(b *testing.B, decode func() cty.Value)) {
	forPolicies(b, func(b *testing.B, texts []string) {
		run(b, func() cty.Value {
			byNumber := vars{}
			for i, parameters := range decodeAll(b, texts).AsValueSlice() {
				byNumber["p"+strconv.Itoa(i)] = parameters
			}
			return cty.ObjectVal(byNumber)
		})
	})
	forValuesFiles(b, func(b *testing.B, text string) {
		run(b, func() cty.Value {
			return ours(b, "", `yamldocuments(text)[0]`, vars{"text": cty.StringVal(text)}).result(b)
		})
	})
}

// fewChanges returns an override for the first leaf under three of the keys of an object.
func fewChanges(v cty.Value) cty.Value {
	keys := slices.Sorted(maps.Keys(v.AsValueMap()))
	changes := vars{}
	for _, key := range []string{keys[0], keys[len(keys)/2], keys[len(keys)-1]} {
		changes[key] = changeFirstLeaf(v.GetAttr(key))
	}
	return cty.ObjectVal(changes)
}

func changeFirstLeaf(v cty.Value) cty.Value {
	if !v.Type().IsObjectType() || v.LengthInt() == 0 {
		return cty.StringVal("changed")
	}
	key := slices.Min(slices.Collect(maps.Keys(v.AsValueMap())))
	return cty.ObjectVal(vars{key: changeFirstLeaf(v.GetAttr(key))})
}

func asGoMaps(b *testing.B, v cty.Value) (converted object) {
	require.NoError(b, json.Unmarshal([]byte(toJSON(ctyjson.SimpleJSONValue{Value: v})), &converted))
	return converted
}

// Each side is decoded on its own, so that they share no memory.
func BenchmarkDiff(b *testing.B) {
	forDocuments(b, func(b *testing.B, decode func() cty.Value) {
		before, equal := decode(), decode()
		after, err := function.DeepMerge(decode(), fewChanges(before))
		require.NoError(b, err)
		hasThree := func(diff cty.Value) bool { return diff.LengthInt() == 3 }
		ours(b, "hcl", `deepdiff({}, before, after)`, vars{"before": before, "after": after}).time(b, hasThree)
		contender{"direct", func() (cty.Value, error) { return function.DeepDiff(function.MergeOptions{}, before, after) }}.time(b, hasThree)
		ordinary(function.DeepDiffFunc, cty.EmptyObjectVal, before, after).time(b, hasThree)
		contender{"Equals", func() (cty.Value, error) { return before.Equals(equal), nil }}.time(b, cty.Value.True)

		left, right := asGoMaps(b, before), asGoMaps(b, after)
		saysChanged := func(diff cty.Value) bool { return strings.Contains(diff.AsString(), `"changed"`) }
		contender{"go-cmp", func() (cty.Value, error) { return cty.StringVal(gocmp.Diff(left, right)), nil }}.time(b, saysChanged)
	})
}

func BenchmarkSet(b *testing.B) {
	for _, n := range []int{3, 10000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			v := vars{"hosts": hosts(b, n, "")}
			change := cty.ObjectVal(vars{"*.zone": cty.StringVal("b")})
			race(b,
				goCty(b, "go-cty", `[for h in hosts : merge(h, { zone = "b" })]`, v),
				ours(b, "hcl", `deepset(hosts, { "*.zone" = "b" })`, v),
				contender{"direct", func() (cty.Value, error) { return function.DeepSet(v["hosts"], change) }},
				ordinary(function.DeepSetFunc, v["hosts"], change),
			)
		})
	}
}

// BenchmarkReview times lines and additions, each beside the same call without. The first
// text has every key that the others have.
func BenchmarkReview(b *testing.B) {
	run := func(b *testing.B, format string, texts []string) {
		v := vars{"format": cty.StringVal(format), "texts": stringTuple(texts)}
		v["maps"] = ours(b, "", `[for t in texts : deepmergewith({ decode = format }, t) if t != ""]`, v).result(b)
		race(b,
			ours(b, "texts", `deepmergewith({ decode = format }, texts)`, v),
			ours(b, "texts_additions", `deepmergewith({ decode = format, additions = "error" }, texts)`, v),
			ours(b, "maps", `deepmergewith({}, maps)`, v),
			ours(b, "maps_additions", `deepmergewith({ additions = "error" }, maps)`, v),
		)
		origins := ours(b, "origins", `mergeorigins({ decode = format }, texts)`, v)
		keys := origins.result(b).LengthInt()
		hasKeys := func(got cty.Value) bool { return got.LengthInt() == keys }
		origins.time(b, hasKeys)
		ours(b, "origins_lines", `mergeorigins({ decode = format, lines = true }, texts)`, v).time(b, hasKeys)
	}
	forPolicies(b, func(b *testing.B, texts []string) {
		all := ours(b, "", `jsonencode(deepmergewith({ decode = "json" }, texts))`, vars{"texts": stringTuple(texts)})
		run(b, "json", append([]string{all.result(b).AsString()}, texts...))
	})
	forValuesFiles(b, func(b *testing.B, text string) {
		base := ours(b, "", `yamldocuments(text)[0]`, vars{"text": cty.StringVal(text)}).result(b)
		run(b, "yaml", []string{text, toJSON(ctyjson.SimpleJSONValue{Value: fewChanges(base)})})
	})
}
