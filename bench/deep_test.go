package bench

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"
	"time"

	"dario.cat/mergo"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// pairwise is the obvious deep merge: a fold over two cty values at a time.
func pairwise(sources cty.Value) contender {
	var merge func(a, b cty.Value) cty.Value
	merge = func(a, b cty.Value) cty.Value {
		if !a.Type().IsObjectType() || !b.Type().IsObjectType() {
			return b
		}
		attrs := a.AsValueMap()
		if attrs == nil {
			return b
		}
		for key, later := range b.AsValueMap() {
			if earlier, ok := attrs[key]; ok {
				later = merge(earlier, later)
			}
			attrs[key] = later
		}
		return cty.ObjectVal(attrs)
	}
	return contender{"pairwise", func() (cty.Value, error) {
		result := cty.EmptyObjectVal
		for _, source := range sources.Elements() {
			result = merge(result, source)
		}
		return result, nil
	}}
}

// timeMergo times mergo on Go maps that are ready made, with no conversion.
func timeMergo(b *testing.B, texts []string, want cty.Value) {
	b.Run("mergo", func(b *testing.B) {
		var sources []map[string]any
		for _, text := range texts {
			if text != "" {
				var source map[string]any
				require.NoError(b, json.Unmarshal([]byte(text), &source))
				sources = append(sources, source)
			}
		}
		// mergo keeps and changes the inner maps of the source that first has a
		// key. Those are put back between runs, outside the time that counts.
		var restore []func()
		seen := map[string]bool{}
		var note func(path string, m map[string]any)
		note = func(path string, m map[string]any) {
			for key, v := range m {
				if inner, ok := v.(map[string]any); ok {
					if !seen[path+"/"+key] {
						original := maps.Clone(inner)
						restore = append(restore, func() { clear(inner); maps.Copy(inner, original) })
					}
					seen[path+"/"+key] = true
					note(path+"/"+key, inner)
				}
			}
		}
		for _, source := range sources {
			note("", source)
		}
		run := func() (map[string]any, time.Duration) {
			for _, undo := range restore {
				undo()
			}
			start, result := time.Now(), map[string]any{}
			for _, source := range sources {
				if err := mergo.Merge(&result, source, mergo.WithOverride); err != nil {
					b.Fatal(err)
				}
			}
			return result, time.Since(start)
		}

		result, _ := run()
		text, err := json.Marshal(result)
		require.NoError(b, err)
		require.True(b, want.RawEquals(decodeAll(b, []string{string(text)}).AsValueSlice()[0]), "mergo gives a different result")
		b.ReportAllocs()
		var total time.Duration
		for b.Loop() {
			_, took := run()
			total += took
		}
		b.ReportMetric(float64(total.Nanoseconds())/float64(b.N), "ns/op")
	})
}

func raceDeepMerge(b *testing.B, texts []string) {
	sources := decodeAll(b, texts)
	contenders := []contender{
		ours(b, "hcl", `deepmerge(maps)`, vars{"maps": sources}),
		{"direct", func() (cty.Value, error) { return function.DeepMerge(sources) }},
		ordinary(function.DeepMergeFunc, sources),
	}
	if sources.LengthInt() < 10000 { // beyond that, one run takes a minute
		contenders = append(contenders, pairwise(sources))
	}
	race(b, contenders...)
	timeMergo(b, texts, contenders[0].result(b))
}

func BenchmarkDeepMerge(b *testing.B) {
	forPolicies(b, raceDeepMerge)
	b.Run("layers", func(b *testing.B) { raceDeepMerge(b, []string{layer(0), layer(1), layer(2)}) })
}

// layer returns one layer of configuration, with about 50 keys in 8 sections.
func layer(n int) string {
	sections := map[string]map[string]string{}
	for i := range 42 {
		section := words[i%8]
		if sections[section] == nil {
			sections[section] = map[string]string{}
		}
		sections[section][fmt.Sprintf("setting_%d", i/8+n*(i%2))] = fmt.Sprintf("value %d of layer %d", i, n)
	}
	text, _ := json.Marshal(sections) // cannot fail for these types
	return string(text)
}

const everyOption = `{
	lists = "union", nulls = "delete", empty_as_null = true, ignore_case = true, depth = 10,
	rules = [
		{ path = "**.metadata.*", conflicts = "first", nulls = "skip" },
		{ path = "**.defaultValue", lists = "by_key", key = "name" },
		{ path = "**.type", mismatches = "error" },
	]
}`

func BenchmarkOptions(b *testing.B) {
	forPolicies(b, func(b *testing.B, policies []string) {
		all := decodeAll(b, policies)
		each, half := all.AsValueSlice(), all.LengthInt()/2
		v := vars{"maps": all, "head": cty.TupleVal(each[:half]), "tail": cty.TupleVal(each[half:])}
		for _, set := range [][2]string{
			{"default", `{}`},
			{"first", `{ conflicts = "first" }`},
			{"union", `{ lists = "union" }`},
			{"prepend", `{ lists = "prepend" }`},
			{"directives", `{ directives = true }`},
			{"by_index", `{ lists = "by_index" }`},
			{"by_key", `{ lists = "by_key", key = "name" }`},
			{"delete", `{ nulls = "delete" }`},
			{"ignore_case", `{ ignore_case = true }`},
			{"every", everyOption},
			{"every_by_index", `merge(` + everyOption + `, { lists = "by_index" })`},
		} {
			// No peer has these options. A merge must equal that of its halves.
			inHalves := ours(b, "halves", fmt.Sprintf(`deepmergewith(%s, deepmergewith(%[1]s, head), tail)`, set[1]), v)
			ours(b, set[0], `deepmergewith(`+set[1]+`, maps)`, v).time(b, inHalves.result(b).RawEquals)
		}
		merged := ours(b, "", `deepmerge(maps)`, v).result(b)
		sameKeys := func(origins cty.Value) bool { return origins.LengthInt() == merged.LengthInt() }
		ours(b, "origins", `mergeorigins({}, maps)`, v).time(b, sameKeys)
		ours(b, "origins_union", `mergeorigins({ lists = "union" }, maps)`, v).time(b, sameKeys)
		hasEffect := func(report cty.Value) bool { return strings.Contains(report.GoString(), `"effect"`) }
		ours(b, "report", `mergeconflicts({}, maps)`, v).time(b, hasEffect)
		ours(b, "report_shallow", `mergeconflicts({ depth = 1, ignore_case = true }, maps)`, v).time(b, hasEffect)
	})
}

// BenchmarkLists merges two lists of n elements, half of which they share.
func BenchmarkLists(b *testing.B) {
	forSizes(b, func(b *testing.B, n int) {
		elements := make([]cty.Value, n*3/2)
		for i := range elements {
			elements[i] = cty.ObjectVal(vars{"name": cty.StringVal("host-" + strconv.Itoa(i)), "port": cty.NumberIntVal(int64(i))})
		}
		of := func(elements []cty.Value) cty.Value { return cty.ObjectVal(vars{"hosts": cty.TupleVal(elements)}) }
		v := vars{"a": of(elements[:n]), "b": of(elements[n/2:])}
		ours(b, "union", `deepmergewith({ lists = "union" }, a, b)`, v).time(b, of(elements).RawEquals)
		ours(b, "by_key", `deepmergewith({ lists = "by_key", key = "name" }, a, b)`, v).time(b, of(elements).RawEquals)
	})
}
