package bench

import (
	"fmt"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function"
)

const decodeAndMerge = `merge([for t in texts : jsondecode(t) if t != ""]...)`

func BenchmarkMergeJSON(b *testing.B) {
	forPolicies(b, func(b *testing.B, policies []string) {
		texts := stringTuple(policies)
		v := vars{"texts": texts}
		race(b,
			goCty(b, "go-cty", decodeAndMerge, v),
			ours(b, "unchanged", decodeAndMerge, v),
			ours(b, "hcl", `mergejson(texts)`, v),
			contender{"direct", func() (cty.Value, error) { return function.MergeJSON(texts) }},
			ordinary(function.MergeJSONFunc, texts),
		)
		deep := ours(b, "deep", `deepmerge([for t in texts : jsondecode(t) if t != ""])`, v)
		ours(b, "decode", `deepmergewith({ decode = "json" }, texts)`, v).time(b, deep.result(b).RawEquals)
	})
}

// No text repeats, so none can be skipped.
func BenchmarkDistinctTexts(b *testing.B) {
	texts := slices.DeleteFunc(generatePolicies(3000), func(text string) bool { return text == "" })
	for i := range texts {
		texts[i] = fmt.Sprintf(`{"id": %d, %s`, i, texts[i][1:])
	}
	v := vars{"texts": stringTuple(texts)}
	b.Run("3000", func(b *testing.B) {
		race(b, goCty(b, "go-cty", decodeAndMerge, v), ours(b, "hcl", `mergejson(texts)`, v))
	})
}

// emptyFunc costs only what go-cty spends on any call.
var emptyFunc = ctyfunction.New(&ctyfunction.Spec{
	VarParam: function.MergeAllFunc.VarParam(),
	Type:     ctyfunction.StaticReturnType(cty.DynamicPseudoType),
	Impl:     func([]cty.Value, cty.Type) (cty.Value, error) { return cty.EmptyObjectVal, nil },
})

func BenchmarkMergeAll(b *testing.B) {
	forPolicies(b, func(b *testing.B, policies []string) {
		maps := decodeAll(b, policies)
		v := vars{"maps": maps}
		contenders := []contender{
			goCty(b, "go-cty", `merge(maps...)`, v),
			ours(b, "unchanged", `merge(maps...)`, v),
			ours(b, "hcl", `mergeall(maps)`, v),
			{"direct", func() (cty.Value, error) { return function.MergeAll(maps) }},
			ordinary(function.MergeAllFunc, maps),
		}
		if maps.LengthInt() == 200 {
			contenders = append(contenders, goCty(b, "workaround", `[for m in maps : merge(m, maps...)][0]`, v))
		}
		race(b, contenders...)
		contender{"empty", ordinary(emptyFunc, maps).run}.time(b, cty.EmptyObjectVal.RawEquals)
	})
}

func BenchmarkTags(b *testing.B) {
	tags := func(value string, keys ...string) map[string]cty.Value {
		attrs := map[string]cty.Value{}
		for _, key := range keys {
			attrs[key] = cty.StringVal(value)
		}
		return attrs
	}
	common := tags("common", "environment", "owner", "project", "cost_center", "managed_by")
	own := tags("own", "environment", "owner", "name", "role", "backup")
	for name, build := range map[string]func(map[string]cty.Value) cty.Value{"objects": cty.ObjectVal, "maps": cty.MapVal} {
		b.Run(name, func(b *testing.B) {
			v := vars{"a": build(common), "b": build(own)}
			raceUnchanged(b, `merge(a, b)`, v)
		})
	}
}
