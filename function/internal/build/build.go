// Package build makes the values of a result within a budget.
package build

import "github.com/zclconf/go-cty/cty"

// Builder makes containers. Where it is given a collection type, the result has
// that type if every value fits it, and is an object or a tuple otherwise: nothing
// is ever converted. A value whose type is still open fits only that same type.
type Builder struct{ Types }

// Object builds a map of the type if it can, and otherwise an object.
func (b Builder) Object(ty cty.Type, attrs map[string]cty.Value) cty.Value {
	// An object costs extra, because it takes far more memory than any other value.
	b.Budget.Spend(1)
	if !ty.IsMapType() {
		if len(attrs) == 0 {
			return cty.EmptyObjectVal
		}
		return cty.ObjectVal(attrs)
	}
	element := b.elementType(ty, len(attrs))
	for _, attr := range attrs {
		if !element.Equals(attr.Type()) {
			return cty.ObjectVal(attrs)
		}
	}
	return b.mapOf(element, attrs)
}

// Map builds a map of the type, which every value is known to fit.
func (b Builder) Map(ty cty.Type, attrs map[string]cty.Value) cty.Value {
	return b.mapOf(b.elementType(ty, len(attrs)), attrs)
}

func (Builder) mapOf(element cty.Type, attrs map[string]cty.Value) cty.Value {
	if len(attrs) == 0 {
		return cty.MapValEmpty(element)
	}
	return cty.MapVal(attrs)
}

// Sequence builds a list or a set of the type if it can, and otherwise a tuple.
func (b Builder) Sequence(ty cty.Type, elements []cty.Value) cty.Value {
	if !ty.IsCollectionType() {
		return cty.TupleVal(elements)
	}
	element := b.elementType(ty, len(elements))
	for _, v := range elements {
		if !element.Equals(v.Type()) {
			return cty.TupleVal(elements)
		}
	}
	switch {
	case !ty.IsSetType():
		return List(element, elements)
	case len(elements) == 0:
		return cty.SetValEmpty(element)
	}
	return cty.SetVal(elements)
}

// List builds a list, which may be empty, of elements that are known to have the type.
func List(element cty.Type, elements []cty.Value) cty.Value {
	if len(elements) == 0 {
		return cty.ListValEmpty(element)
	}
	return cty.ListVal(elements)
}

// elementType returns the element type of a collection. It also pays for comparing
// the types of n elements, as go-cty does when it builds a collection.
func (b Builder) elementType(collection cty.Type, n int) cty.Type {
	element := collection.ElementType()
	parts := b.walk(element, nil).parts
	b.Budget.SpendComparisons(n, parts)
	return element
}

// Unknown returns an unknown value of the type, refined if it cannot be null.
func Unknown(ty cty.Type, mayBeNull bool) cty.Value {
	if mayBeNull || ty == cty.DynamicPseudoType {
		return cty.UnknownVal(ty)
	}
	return cty.UnknownVal(ty).RefineNotNull()
}
