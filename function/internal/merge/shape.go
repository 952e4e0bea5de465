package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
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
func (f *fold) shapesOf(p *place, it *item) shape {
	shapes := f.shapesOfValue(marks.Without(it.value))
	if shapes&list != 0 {
		if it.deletedElements() != nil {
			f.requireKeyed(&p.policy, it)
		}
		shapes = shapes&^list | p.policy.Lists.classify(f, &p.policy, it)
	}
	if it.maybe {
		shapes |= absent
	}
	return shapes
}

// shapesOfValue is shapesOf for an unmarked value, with all lists alike.
func (f *fold) shapesOfValue(v cty.Value) shape {
	ty := v.Type()
	shapes := primitive
	switch {
	case v.IsNull() && ty == cty.DynamicPseudoType:
		return untypedNull
	case v.IsNull():
		return typedNull
	case ty.IsPrimitiveType():
	case kind.IsObject(ty):
		shapes = object
	case kind.IsList(ty):
		shapes = list
	case ty == cty.DynamicPseudoType:
		shapes = null | primitive | object | list
	}
	mayBeBlank := f.settings.EmptyAsNull && (ty == cty.String || ty == cty.DynamicPseudoType)
	if v.IsKnown() {
		if mayBeBlank && v.AsString() == "" {
			return blank
		}
		return shapes
	}
	if kind.MayBeNull(v) {
		shapes |= typedNull
	}
	if mayBeBlank && v.Range().StringPrefix() == "" {
		shapes |= blank
	}
	return shapes
}
