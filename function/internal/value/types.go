package value

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// SameType is like the Equals method of cty.Type, but stops at the limits: a
// type that shares structure can be far larger than the memory it takes.
func (w *Walk) SameType(a, b cty.Type) bool {
	w.IsExactType(a)
	return a.Equals(b)
}

// IsExactType reports whether ty is free of cty.DynamicPseudoType. It counts
// the parts of ty against the limits.
func (w *Walk) IsExactType(ty cty.Type) bool { return w.isExactType(ty, 0) }

func (w *Walk) isExactType(ty cty.Type, depth int) bool {
	exact := ty != cty.DynamicPseudoType
	switch {
	case ty.IsPrimitiveType():
	case ty.IsCollectionType():
		w.checkDepth(depth)
		return w.isExactType(ty.ElementType(), depth+1)
	case ty.IsTupleType():
		w.checkDepth(depth)
		w.Spend(ty.Length())
		for _, element := range ty.TupleElementTypes() {
			exact = w.isExactType(element, depth+1) && exact
		}
	case ty.IsObjectType():
		w.checkDepth(depth)
		attrs := ty.AttributeTypes()
		w.Spend(len(attrs))
		if w.careful {
			for _, key := range sortedKeys(attrs) {
				exact = w.isExactType(attrs[key], depth+1) && exact
			}
			break
		}
		for _, attr := range attrs {
			exact = w.isExactType(attr, depth+1) && exact
		}
	}
	return exact
}

func sortedKeys(attrs map[string]cty.Type) []string { return slices.Sorted(maps.Keys(attrs)) }

// hasOpenType reports whether the type of v could change as it becomes known.
// A plain null makes a type inexact, but not open.
func (w *Walk) hasOpenType(v cty.Value) (open bool) {
	if !w.IsExactType(v.Type()) {
		w.inspect(v, &Marks{}, 0, func(ty cty.Type) { open = open || !w.IsExactType(ty) })
	}
	return open
}

// Fit works out whether some values can be the elements of a collection type.
type Fit struct {
	// Type is the collection type, until a value is certain not to fit it. Then
	// it is cty.NilType.
	Type cty.Type
	open bool
}

// Add takes one more element into account.
func (f *Fit) Add(w *Walk, element cty.Value) {
	if f.Type == cty.NilType || w.SameType(f.Type.ElementType(), element.Type()) {
		return
	}
	if w.hasOpenType(element) {
		f.open = true
	} else {
		f.Type = cty.NilType
	}
}

// Known reports whether Type will hold once all the elements are known.
func (f *Fit) Known() bool { return f.Type == cty.NilType || !f.open }

// CollectionType returns the map, list or set type that n values all have, or
// cty.NilType if they have none in common. It returns false if that depends on
// unknown values whose type is still open.
func (w *Walk) CollectionType(n int, at func(int) cty.Value) (common cty.Type, known bool) {
	for i := range n {
		if !at(i).Type().IsCollectionType() {
			return cty.NilType, true
		}
	}
	same := true
	for i := range n {
		switch ty := at(i).Type(); {
		case w.hasOpenType(at(i)):
			return cty.NilType, false
		case common == cty.NilType:
			common = ty
		default:
			same = same && ty.Equals(common)
		}
	}
	if !same {
		return cty.NilType, true
	}
	return common, true
}

// Object builds a map if ty is a map type, which every value must then fit,
// and an object otherwise.
func (w *Walk) Object(ty cty.Type, attrs map[string]cty.Value) cty.Value {
	w.Spend(2) // it takes far more memory than any other value
	switch {
	case !ty.IsMapType():
		return cty.ObjectVal(attrs)
	case len(attrs) == 0:
		return cty.MapValEmpty(ty.ElementType())
	}
	w.spendTypeChecks(ty, len(attrs))
	return cty.MapVal(attrs)
}

// Sequence builds a list or a set if ty is such a type, which every element
// must then fit, and a tuple otherwise.
func (w *Walk) Sequence(ty cty.Type, elements []cty.Value) cty.Value {
	if !ty.IsCollectionType() {
		return cty.TupleVal(elements)
	}
	w.spendTypeChecks(ty, len(elements))
	switch {
	case len(elements) == 0 && ty.IsSetType():
		return cty.SetValEmpty(ty.ElementType())
	case len(elements) == 0:
		return cty.ListValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetVal(elements)
	}
	return cty.ListVal(elements)
}

// spendTypeChecks pays for go-cty comparing the types of n elements as it
// builds a collection.
func (w *Walk) spendTypeChecks(collection cty.Type, n int) {
	before := w.spent
	w.IsExactType(collection)
	w.Spend(int(min(int64(n)*int64(w.spent-before), MaxValues)))
}

// Unknown returns an unknown value of the type, refined if it cannot be null.
func Unknown(ty cty.Type, mayBeNull bool) cty.Value {
	if mayBeNull || ty == cty.DynamicPseudoType {
		return cty.UnknownVal(ty)
	}
	return cty.UnknownVal(ty).RefineNotNull()
}
