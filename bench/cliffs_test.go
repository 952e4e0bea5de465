package bench

import (
	"strconv"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/stdlib"
)

// longValues returns n strings, objects and numbers, as tuples and as a set.
func longValues(n int) vars {
	var ids, objects, floats, points []cty.Value
	for i := range n {
		id := cty.StringVal("id-" + strconv.Itoa(i))
		float := cty.NumberFloatVal(float64(i) + 0.1)
		ids = append(ids, id)
		objects = append(objects, cty.ObjectVal(vars{"id": id, "port": cty.NumberIntVal(int64(i))}))
		floats = append(floats, float)
		points = append(points, cty.ObjectVal(vars{"x": float}))
	}
	return vars{
		"ids": cty.TupleVal(ids), "set": cty.SetVal(ids), "objects": cty.TupleVal(objects),
		"floats": cty.TupleVal(floats), "points": cty.TupleVal(points),
	}
}

// BenchmarkLongLists has calls whose time in go-cty grows faster than their result.
func BenchmarkLongLists(b *testing.B) {
	for _, n := range []int{400, 4000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			v := longValues(n)
			for _, c := range [][2]string{
				{"slice", `slice(ids, 7, 9)`},
				{"setproduct", `setproduct(objects, ["a"])`},
				{"contains_float", `contains(floats, floats[200])`},
				{"contains_whole", `contains(floats, 7)`},
				{"contains_point", `contains(points, points[200])`},
				{"contains_tuple", `contains(ids, "id-399")`},
			} {
				b.Run(c[0], func(b *testing.B) { raceUnchanged(b, c[1], v) })
			}
			b.Run("contains_set", func(b *testing.B) {
				const contains = `contains(set, "id-399")`
				// go-cty sorts a set for each look at it, even in HasElement.
				hasElement := contender{"HasElement", func() (cty.Value, error) { return v["set"].HasElement(cty.StringVal("id-399")), nil }}
				race(b, goCty(b, "go-cty", contains, v), ours(b, "unchanged", contains, v), hasElement)
			})
			b.Run("coalesce", func(b *testing.B) {
				const coalesce = `coalesce(ids, [])`
				terraform := &hcl.EvalContext{Variables: v, Functions: stdlib.NewEvalContext().Functions}
				race(b, goCty(b, "go-cty", coalesce, v), throughHCL(b, "terraform", coalesce, terraform))
			})
		})
	}
}
