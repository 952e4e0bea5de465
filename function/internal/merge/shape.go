package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// shape is all that the merge rule asks about a value. A known value has one
// shape. An unknown value has the set of those that it could turn out to have.
type shape uint16

const (
	absent shape = 1 << iota
	untypedNull
	typedNull
	blank // "", where it counts as null
	primitive
	object
	list      // one that the list strategy combines
	emptyList // one that combines with a list, but not with another like it
	plainList // one that the list strategy leaves whole
	badList   // one that the list strategy refuses

	null    = untypedNull | typedNull
	nullish = null | blank
	anyList = list | emptyList | plainList | badList
)

// lowest returns one shape of a set.
func (s shape) lowest() shape { return s & -s }

// kind returns the shapes that are no mismatch for s, apart from null.
func (s shape) kind() shape {
	switch {
	case s&anyList != 0:
		return anyList
	case s == object:
		return object
	}
	return primitive | blank
}

// shapesOf returns the shapes that an item could have at this place.
func (p *place) shapesOf(it *item) shape {
	v := value.Unmarked(it.value)
	shapes := p.shapesOfValue(v)
	if shapes&list != 0 {
		listShapes, _ := p.lists.classify(p, v)
		shapes = shapes&^list | listShapes
	}
	if it.maybe {
		shapes |= absent
	}
	return shapes
}

// shapesOfValue is shapesOf for an unmarked value, with all lists alike.
func (m *merger) shapesOfValue(v cty.Value) shape {
	ty := v.Type()
	var shapes shape
	switch {
	case ty == cty.DynamicPseudoType && v.IsNull():
		return untypedNull
	case v.IsNull():
		return typedNull
	case ty == cty.DynamicPseudoType:
		shapes = null | primitive | object | list
	case value.IsObject(ty):
		shapes = object
	case value.IsList(ty):
		shapes = list
	default:
		shapes = primitive
	}
	mayBeBlank := m.emptyAsNull && (ty == cty.String || ty == cty.DynamicPseudoType)
	if v.IsKnown() {
		if mayBeBlank && v.AsString() == "" {
			return blank
		}
		return shapes
	}
	if value.MayBeNull(v) {
		shapes |= typedNull
	}
	if mayBeBlank && v.Range().StringPrefix() == "" {
		shapes |= blank
	}
	return shapes
}
