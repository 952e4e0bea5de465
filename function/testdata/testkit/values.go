package testkit

import (
	"maps"
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// A capsule type equals only itself, so the values must share this one.
var tokenType = cty.Capsule("token", reflect.TypeFor[int]())

// Capsules are two unequal values of one capsule type.
var Capsules = []cty.Value{cty.CapsuleVal(tokenType, new(1)), cty.CapsuleVal(tokenType, new(2))}

// Fill builds a value of an object or tuple type, and asks part for each
// attribute or element.
func Fill(ty cty.Type, part func(cty.Type) cty.Value) cty.Value {
	if ty.IsTupleType() {
		var elements []cty.Value
		for _, element := range ty.TupleElementTypes() {
			elements = append(elements, part(element))
		}
		return cty.TupleVal(elements)
	}
	attrs := map[string]cty.Value{}
	// The order is fixed because part draws, and a seed must give the same value each time.
	for _, key := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
		attrs[key] = part(ty.AttributeType(key))
	}
	return cty.ObjectVal(attrs)
}

// Assemble builds the kind of container that ty is, from attrs or elements.
func Assemble(ty cty.Type, attrs map[string]cty.Value, elements []cty.Value) cty.Value {
	empty := len(attrs)+len(elements) == 0
	switch {
	case ty.IsObjectType():
		return cty.ObjectVal(attrs)
	case ty.IsTupleType():
		return cty.TupleVal(elements)
	case ty.IsMapType() && empty:
		return cty.MapValEmpty(ty.ElementType())
	case ty.IsMapType():
		return cty.MapVal(attrs)
	case ty.IsListType() && empty:
		return cty.ListValEmpty(ty.ElementType())
	case ty.IsListType():
		return cty.ListVal(elements)
	case empty:
		return cty.SetValEmpty(ty.ElementType())
	}
	return cty.SetVal(elements)
}
