package stdlib_test

import (
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function/testdata/testkit"
)

// gen makes the arguments of the differential tests. It draws from small pools, so
// that keys meet and elements repeat.
type gen struct {
	*rapid.T
	// optional allows object types with optional attributes, as a variable's can have.
	optional bool
}

// The generators draw on almost every line, so testkit's draws have short names here.

func (g gen) upTo(n int) int { return testkit.UpTo(g.T, n) }

func (g gen) oneIn(n int) bool { return testkit.OneIn(g.T, n) }

func pick[T any](g gen, from ...T) T { return testkit.Pick(g.T, from...) }

var (
	newMark = testkit.NewMark

	token   = testkit.Capsules[0]
	numbers = []cty.Value{
		cty.Zero, cty.NumberIntVal(1), cty.MustParseNumberVal("1"), cty.NumberIntVal(5), cty.NumberIntVal(-1), cty.MustParseNumberVal("-0"),
		cty.NumberVal(big.NewFloat(0.1).SetPrec(24)), cty.NumberFloatVal(0.10000001), cty.MustParseNumberVal("0.10000000000000001"),
		cty.MustParseNumberVal("0.1"), cty.NumberFloatVal(0.1), cty.NumberFloatVal(1 << 62), cty.MustParseNumberVal("9007199254740993.25"), cty.PositiveInfinity,
	}
)

func (g gen) key() string { return pick(g, "a", "b", "c", "", "é") }

func (g gen) ty(depth int) cty.Type {
	if depth <= 0 || g.oneIn(2) {
		if g.oneIn(12) {
			return pick(g, cty.DynamicPseudoType, cty.DynamicPseudoType, token.Type())
		}
		return pick(g, cty.String, cty.String, cty.Number, cty.Bool)
	}
	return pick(g, g.objectType, g.listType)(depth)
}

// elementTypes returns types that are mostly alike, as in a for expression.
func (g gen) elementTypes(n, depth int) []cty.Type {
	types, pool := make([]cty.Type, n), []cty.Type{g.ty(depth), g.ty(depth), g.ty(0)}
	kinds := pick(g, 1, 1, 2, 2, 3)
	for i := range types {
		types[i] = pick(g, pool[:kinds]...)
	}
	return types
}

// relatedTypes returns many of a few object types, which differ as decoded JSON does.
func (g gen) relatedTypes() (types []cty.Type) {
	part := func() cty.Type {
		return pick(g, cty.String, cty.Number, cty.DynamicPseudoType, cty.EmptyTuple, cty.Tuple([]cty.Type{cty.String}), cty.List(cty.String), cty.EmptyObject)
	}
	shared := part()
	for range 2 + g.upTo(1) {
		types = append(types, cty.Object(map[string]cty.Type{"a": shared, pick(g, "b", "b", "c"): part()}))
	}
	return slices.Repeat(types, 3)
}

func (g gen) length(depth int) int { return g.upTo(pick(g, 2, 3, 5*depth)) }

func (g gen) objectType(depth int) cty.Type {
	if g.oneIn(3) {
		return cty.Map(g.ty(depth - 1))
	}
	attrs := map[string]cty.Type{}
	for i, ty := range g.elementTypes(g.length(depth), depth-1) {
		attrs[g.key()+strings.Repeat("x", i/3)] = ty
	}
	// Only a null or an unknown has such a type, since ObjectVal makes its own.
	if len(attrs) > 0 && g.optional && g.oneIn(2) {
		return cty.ObjectWithOptionalAttrs(attrs, slices.Sorted(maps.Keys(attrs))[:1])
	}
	return cty.Object(attrs)
}

func (g gen) listType(depth int) cty.Type {
	if g.oneIn(2) {
		return pick(g, cty.List, cty.List, cty.Set)(g.ty(depth - 1))
	}
	return cty.Tuple(g.elementTypes(g.length(depth), depth-1))
}

// value returns a value of the type. One part in about rarity is marked, and as many
// are unknown or null.
func (g gen) value(ty cty.Type, rarity int) (v cty.Value) {
	switch {
	case g.oneIn(2 * rarity):
		v = g.unknown(ty)
	case ty == cty.DynamicPseudoType || g.oneIn(2*rarity):
		v = cty.NullVal(ty)
	default:
		v = g.known(ty, rarity)
	}
	if g.oneIn(rarity) {
		return v.Mark(newMark(g.upTo(3)))
	}
	return v
}

func (g gen) unknown(ty cty.Type) cty.Value {
	v := cty.UnknownVal(ty)
	if !ty.IsPrimitiveType() && g.oneIn(4) {
		v = testkit.UnknownHolding(ty, cty.NewValueMarks(newMark(9)))
	}
	switch {
	case ty == cty.DynamicPseudoType || g.oneIn(2):
		return v
	case ty == cty.String && g.oneIn(2):
		return v.Refine().NotNull().StringPrefixFull(pick(g, "x", "{", `"`)).NewValue()
	case ty.IsCollectionType() && g.oneIn(2):
		return v.Refine().CollectionLengthLowerBound(1).NewValue()
	}
	return v.RefineNotNull()
}

func (g gen) known(ty cty.Type, rarity int) cty.Value {
	switch {
	case ty == cty.String:
		return cty.StringVal(pick(g, g.key(), g.key(), "1", "true", "<\"\u2028\n\x7f\xff"))
	case ty == cty.Number:
		return pick(g, numbers[:pick(g, 4, len(numbers))]...)
	case ty == cty.Bool:
		return cty.BoolVal(g.oneIn(2))
	case ty.IsCapsuleType():
		return token
	case ty.IsObjectType() || ty.IsTupleType():
		return testkit.Fill(ty, func(part cty.Type) cty.Value { return g.value(part, rarity) })
	}
	attrs, elements := map[string]cty.Value{}, []cty.Value{}
	// The elements must have one type, so they all keep optional attributes or none does.
	element := ty.ElementType()
	keepsOptional := !element.Equals(element.WithoutOptionalAttributesDeep())
	for range g.upTo(4) {
		if keepsOptional {
			elements = append(elements, pick(g, cty.NullVal(element), g.unknown(element)))
		} else {
			elements = append(elements, g.value(element, rarity))
		}
		attrs[g.key()] = elements[len(elements)-1]
	}
	return testkit.Assemble(ty, attrs, elements)
}

var jsonTexts = []string{
	`{"a": [1, -0, 0.1, 1e400, "é\n", null, {}], "b": true}`, `"\ud800"`, ` null `, `[]`, `{"a": 1, "a": 2}`, `{"a": 1, "a": "x"}`, "\ufeff{}",
	`{"e\u0301": 1}`, `[1] ]`, `[1,]`, `{`, ``, `1 2`, `1e99999999999`, strings.Repeat("[", 1001) + strings.Repeat("]", 1001),
}

// args returns arguments that mostly suit a function.
func (g gen) args(name string) (args []cty.Value) {
	g.optional = g.oneIn(5)
	rarity := pick(g, 4, 12, 100)
	if g.optional {
		rarity = pick(g, 1, 2, 4) // for many nulls and unknowns
	}
	of := func(ty cty.Type) cty.Value {
		if g.oneIn(15) {
			ty = g.ty(2) // probably a wrong one
		}
		return g.value(ty, rarity)
	}
	several := func(newType func(int) cty.Type) []cty.Value {
		for ty, n := newType(2), g.upTo(4); n > 0; n-- {
			args = append(args, of(pick(g, ty, ty, ty, ty, ty, newType(2), newType(2), newType(2), cty.DynamicPseudoType)))
		}
		return args
	}
	switch name {
	case "merge":
		return several(g.objectType)
	case "concat":
		return several(func(depth int) cty.Type { // seldom a set, which it refuses
			return pick(g, g.listType(depth), cty.List(g.ty(1)), cty.Tuple(g.elementTypes(g.upTo(3), 1)))
		})
	case "try":
		return several(g.ty)
	case "jsondecode":
		text := cty.StringVal(pick(g, jsonTexts[:pick(g, 4, len(jsonTexts)-1, len(jsonTexts))]...))
		return []cty.Value{pick(g, text, text, text, text.Mark(newMark(0)), of(cty.String))}
	case "tomap", "tolist", "toset":
		if name == "tomap" {
			return []cty.Value{of(g.objectType(pick(g, 2, 3)))}
		}
		return []cty.Value{of(pick(g, g.listType(2), g.listType(3), cty.Tuple(g.relatedTypes())))}
	case "keys", "values":
		return []cty.Value{of(g.objectType(2))}
	case "flatten", "distinct":
		return []cty.Value{of(g.listType(pick(g, 2, 2, 3)))}
	case "setproduct":
		long := cty.Tuple(pick(g, slices.Repeat([]cty.Type{g.ty(2)}, 12), g.elementTypes(12, 1), slices.Repeat(g.relatedTypes(), 2)))
		args = []cty.Value{of(pick(g, long, long, long, g.listType(1))), of(g.listType(1))}
		return pick(g, args, args, []cty.Value{args[1], args[0]}, append(args, of(g.listType(1))))
	case "slice":
		index := func(most int) cty.Value {
			n := cty.NumberIntVal(int64(g.upTo(most)))
			return pick(g, n, n, n, n, n, n, n.Mark(newMark(1)), of(cty.Number))
		}
		return []cty.Value{of(pick(g, g.listType(2), cty.List(g.ty(1)), cty.Tuple(g.elementTypes(4, 1)))), index(1), index(2)}
	case "coalesce":
		return several(func(depth int) cty.Type {
			return pick(g, g.listType(depth), cty.Tuple(g.relatedTypes()), cty.EmptyTuple)
		})
	case "compact", "sort":
		return []cty.Value{of(g.listType(pick(g, 1, 1, 2)))}
	case "join":
		return []cty.Value{of(cty.String), of(g.listType(1)), of(g.listType(1))}[:2+g.upTo(1)]
	case "setunion", "setsubtract", "setintersection":
		return []cty.Value{of(g.listType(2)), of(g.listType(1))}
	case "element", "chunklist":
		return []cty.Value{of(g.listType(2)), of(cty.Number)}
	case "lookup":
		args = []cty.Value{of(g.objectType(2)), of(cty.String), of(g.ty(1)), of(cty.String)}
		if ty := args[0].Type(); ty.IsMapType() && g.oneIn(2) {
			args[2] = of(ty.ElementType())
		}
		return args[:pick(g, 3, 3, 3, 3, 3, 3, 2, 4, 1)]
	case "contains":
		element := g.ty(1)
		list := pick(g, cty.List(element), cty.Set(element), cty.Tuple([]cty.Type{element, g.ty(1), element}))
		return []cty.Value{of(list), of(element)}
	case "zipmap":
		n := g.upTo(7)
		keys := cty.Tuple(slices.Repeat([]cty.Type{cty.String}, n))
		keys = pick(g, keys, keys, cty.List(cty.String), cty.Set(cty.String), cty.Tuple(g.elementTypes(n, 0)))
		return []cty.Value{of(keys), of(pick(g, cty.Tuple(g.elementTypes(n, 1)), cty.Tuple(g.elementTypes(n, 1)), g.listType(2)))}
	}
	return []cty.Value{of(pick(g, g.ty, g.objectType, g.listType)(3))}
}
