package builtin

import (
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// The samples are small, since every one is a call of the host's function. Between
// them they have each kind of container, with and without marks, unknowns, nulls
// and repeats, at the top and inside.

type sampleMark struct{}

type attrs = map[string]cty.Value

var (
	str     = cty.StringVal
	num     = cty.NumberIntVal
	null    = cty.NullVal(cty.DynamicPseudoType)
	unknown = cty.UnknownVal(cty.String)
)

func tuple(elements ...cty.Value) cty.Value { return cty.TupleVal(elements) }
func list(elements ...cty.Value) cty.Value  { return cty.ListVal(elements) }
func marked(v cty.Value) cty.Value          { return v.Mark(sampleMark{}) }

// pair returns an object with the keys a and b.
func pair(a, b cty.Value) cty.Value { return cty.ObjectVal(attrs{"a": a, "b": b}) }

// many is how long the longest samples are.
const many = 12

var sampleObjects = sync.OnceValue(func() []cty.Value {
	x := str("x")
	wide := attrs{}
	for i := range many {
		wide[strings.Repeat("a", i)] = num(int64(i))
	}
	return []cty.Value{
		cty.EmptyObjectVal,
		cty.ObjectVal(wide),
		pair(x, str("")),
		pair(null, cty.True),
		pair(pair(x, x), tuple(x)),
		pair(x, marked(x)),
		marked(pair(marked(x), x)),
		pair(x, unknown),
		pair(tuple(x), tuple(marked(unknown))),
		pair(x, cty.DynamicVal),
		cty.MapValEmpty(cty.String),
		cty.MapVal(attrs{"a": x, "c": cty.NullVal(cty.String)}),
		cty.MapVal(attrs{"a": pair(x, x)}),
		marked(cty.MapVal(attrs{"a": marked(x), "b": unknown})),
		cty.UnknownVal(pair(x, x).Type()),
		cty.UnknownVal(cty.Map(cty.String)),
	}
})

var sampleLists = sync.OnceValue(func() []cty.Value {
	x, y := str("x"), str("y")
	return []cty.Value{
		cty.EmptyTupleVal,
		tuple(y, x, y),
		tuple(slices.Repeat([]cty.Value{x, num(-1), cty.True}, many/3)...),
		tuple(null, x),
		tuple(null),
		tuple(tuple(x, tuple(y)), marked(list(x)), cty.SetVal([]cty.Value{x}), cty.NullVal(cty.List(cty.String))),
		tuple(pair(x, null), pair(x, null)),
		tuple(x, marked(y)),
		marked(tuple(x, y)),
		tuple(unknown, y),
		tuple(marked(x), cty.DynamicVal),
		cty.ListValEmpty(cty.String),
		list(y, x, cty.NullVal(cty.String)),
		list(num(1), cty.NumberFloatVal(1.5)),
		list(list(x), list(x)),
		marked(list(pair(x, marked(y)), pair(x, unknown))),
		cty.SetVal([]cty.Value{x, y}),
		cty.SetVal([]cty.Value{x, unknown}),
		cty.UnknownVal(cty.List(cty.String)),
		cty.UnknownVal(tuple(x).Type()),
	}
})

// each returns the arguments of one call for every pairing of a first argument with a
// list of remaining arguments.
func each(firsts []cty.Value, rests ...[]cty.Value) (calls [][]cty.Value) {
	for _, first := range firsts {
		for _, rest := range rests {
			calls = append(calls, append([]cty.Value{first}, rest...))
		}
	}
	return calls
}

// singly returns each value as an argument list of its own.
func singly(values ...cty.Value) [][]cty.Value { return each(values, nil) }

func valueSamples() [][]cty.Value {
	primitives := []cty.Value{
		str("<\"é\"\u2028\n\b>"),
		cty.MustParseNumberVal("-9007199254740993.5"),
		cty.False,
		null,
		cty.NullVal(cty.String),
	}
	return singly(slices.Concat(sampleObjects(), sampleLists(), primitives)...)
}

func textSamples() [][]cty.Value {
	return singly(
		str(`{}`),
		str(`[]`),
		str(` null `),
		str(`true`),
		str(`-9007199254740993.5e1`),
		str(`"\u00e9\n"`),
		marked(str(`{"a": 1}`)),
		unknown,
		str("{\r\n\t\"a\": [1, \"x\", null, {\"\": [[[[{\"b\": false}]]]]}]}"),
	)
}

func mergeSamples() [][]cty.Value {
	tags := cty.MapVal(attrs{"a": str("y")})
	x := str("x")
	nested := pair(pair(x, x), tuple(x))
	return slices.Concat(
		each(sampleObjects(), []cty.Value{tags}),
		each([]cty.Value{tags, pair(num(1), pair(null, null))},
			nil,
			[]cty.Value{nested},
			slices.Repeat([]cty.Value{tags}, many),
		),
		each([]cty.Value{null, cty.NullVal(tags.Type()), cty.NullVal(pair(null, null).Type())}, []cty.Value{tags}),
		each([]cty.Value{tags}, singly(null, cty.MapVal(attrs{"b": num(1)}), pair(null, null))...),
	)
}

func lookupSamples() [][]cty.Value {
	a, missing := str("a"), str("z")
	return slices.Concat(
		each(sampleObjects(), []cty.Value{a, str("")}, []cty.Value{missing, num(1)}),
		each([]cty.Value{pair(a, a), cty.MapVal(attrs{"a": a})},
			[]cty.Value{a},
			[]cty.Value{marked(a), marked(a)},
			[]cty.Value{str(""), marked(a)},
			[]cty.Value{missing, null},
			[]cty.Value{a, null},
			[]cty.Value{missing, cty.NullVal(cty.String)},
			[]cty.Value{missing, unknown},
			[]cty.Value{a, cty.DynamicVal},
			[]cty.Value{missing, cty.EmptyObjectVal},
		),
	)
}

func elementSamples() [][]cty.Value {
	return each(sampleLists(), singly(num(0), marked(num(many+1)))...)
}

func sliceSamples() [][]cty.Value {
	return each(sampleLists(), []cty.Value{num(0), num(0)}, []cty.Value{marked(num(1)), num(2)})
}

func containsSamples() [][]cty.Value {
	x := str("x")
	return slices.Concat(
		each(sampleLists(), singly(x, num(1))...),
		each([]cty.Value{tuple(pair(x, null), null, tuple(x))},
			singly(marked(x), pair(x, null), list(x), null, cty.NullVal(cty.String))...),
	)
}

func concatSamples() [][]cty.Value {
	names := list(str("z"))
	return slices.Concat(
		each(sampleLists(), []cty.Value{names}),
		each([]cty.Value{names, tuple(null)},
			nil,
			[]cty.Value{tuple(num(1))},
			slices.Repeat([]cty.Value{names}, many),
		),
	)
}

func setProductSamples() [][]cty.Value {
	x := str("x")
	long := slices.Repeat([]cty.Value{x}, many)
	longMixed := tuple(append(long, marked(x), unknown, cty.NullVal(cty.String))...)
	return slices.Concat(
		each([]cty.Value{tuple(long...)}, singly(
			cty.EmptyTupleVal,
			tuple(pair(x, null)),
			marked(list(x)),
			cty.SetVal(long),
			cty.UnknownVal(cty.Set(cty.String)),
		)...),
		each([]cty.Value{tuple(x), list(x), cty.SetVal(long)}, []cty.Value{longMixed, tuple(x)}),
	)
}

func zipmapSamples() (calls [][]cty.Value) {
	for _, values := range sampleLists() {
		if values.IsKnown() {
			keys := slices.Repeat([]cty.Value{str("a"), marked(str("")), str("a")}, many)
			keys = keys[:marks.Without(values).LengthInt()]
			calls = append(calls, []cty.Value{tuple(keys...), values})
		}
	}
	return append(calls, []cty.Value{marked(list(str("a"))), tuple(null)})
}
