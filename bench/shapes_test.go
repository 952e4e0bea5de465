package bench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

// The shapes here are far from policy parameters. Each stresses something that
// the other benchmarks do not, at two sizes that show how the cost grows.
func forSizes(b *testing.B, run func(b *testing.B, n int)) {
	for _, n := range []int{10000, 100000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) { run(b, n) })
	}
}

// numbered returns n attributes, numbered from first on.
func numbered(first, n int) vars {
	attrs := make(vars, n)
	for i := first; i < first+n; i++ {
		attrs["key_"+strconv.Itoa(i)] = cty.StringVal(strconv.Itoa(first))
	}
	return attrs
}

func raceMerges(b *testing.B, sources []cty.Value) {
	v := vars{"sources": cty.TupleVal(sources)}
	race(b,
		goCty(b, "go-cty", `merge(sources...)`, v),
		ours(b, "unchanged", `merge(sources...)`, v),
		ours(b, "deep", `deepmerge(sources)`, v),
	)
}

// Two very wide maps: most of the time goes to sorting keys and filling maps.
func BenchmarkWideMaps(b *testing.B) {
	forSizes(b, func(b *testing.B, n int) {
		raceMerges(b, []cty.Value{cty.MapVal(numbered(0, n)), cty.MapVal(numbered(n/2, n))})
	})
}

// Many sources with no key in common: nothing is overridden, so nothing is saved.
func BenchmarkDisjoint(b *testing.B) {
	forSizes(b, func(b *testing.B, n int) {
		sources := make([]cty.Value, n)
		for i := range sources {
			sources[i] = cty.ObjectVal(numbered(2*i, 2))
		}
		raceMerges(b, sources)

		finished := numbered(0, 2*n)
		contender{"ObjectVal", func() (cty.Value, error) { return cty.ObjectVal(finished), nil }}.
			time(b, func(v cty.Value) bool { return v.LengthInt() == 2*n })
	})
}

// One unknown source: go-cty gives up at once, and we must look for marks.
func BenchmarkUnknownSource(b *testing.B) {
	forSizes(b, func(b *testing.B, n int) {
		sources := make([]cty.Value, n)
		for i := range sources {
			sources[i] = cty.ObjectVal(numbered(i, 2))
		}
		sources[n/2] = cty.UnknownVal(cty.Map(cty.String))
		raceMerges(b, sources)
	})
}

// One long array: go-cty's number parser and its normalisation set the pace.
func BenchmarkDocument(b *testing.B) {
	for name, format := range map[string]string{
		"fractions": `%d.37`,
		"escapes":   `"line\n\t\"%d\" caf\u00e9 東京"`,
		"pretty":    "\n    {\n        \"name\": \"host %d\",\n        \"tags\": [\n            \"a\"\n        ]\n    }",
	} {
		b.Run(name, func(b *testing.B) {
			elements := make([]string, 100000)
			for i := range elements {
				elements[i] = fmt.Sprintf(format, i)
			}
			v := vars{"text": cty.StringVal("[" + strings.Join(elements, ",") + "]")}
			want := ours(b, "unchanged", `jsondecode(text)`, v).result(b)
			// go-cty compares fractions by printing them, which takes far too long.
			same := func(got cty.Value) bool {
				if name != "fractions" {
					return got.RawEquals(want)
				}
				return slices.EqualFunc(got.AsValueSlice(), want.AsValueSlice(), func(a, b cty.Value) bool { return a.AsBigFloat().Cmp(b.AsBigFloat()) == 0 })
			}
			goCty(b, "go-cty", `jsondecode(text)`, v).time(b, same)
			ours(b, "unchanged", `jsondecode(text)`, v).time(b, same)
		})
	}
}
