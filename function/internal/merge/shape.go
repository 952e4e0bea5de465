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

// has reports whether a set holds any of some shapes.
func (s shape) has(some shape) bool { return s&some != 0 }

// only reports whether a set holds nothing but some shapes.
func (s shape) only(some shape) bool { return s&^some == 0 }

// first returns one shape of a set, and rest all the others.
func (s shape) first() shape { return s & -s }
func (s shape) rest() shape  { return s & (s - 1) }

// isCertain reports whether a set holds just one shape.
func (s shape) isCertain() bool { return s.rest() == 0 }

// kind returns the shapes that are no mismatch for s, apart from null.
func (s shape) kind() shape {
	switch {
	case s.has(anyList):
		return anyList
	case s == object:
		return object
	}
	return primitive | blank
}

// shapesOf returns the shapes that an item could have under a policy.
func (f *fold) shapesOf(policy *Policy, it *item) shape {
	shapes := f.shapesOfValue(marks.Without(it.value))
	if shapes.has(list) {
		if it.deletedElements() != nil {
			f.requireKeyed(policy, it)
		}
		shapes &^= list
		shapes |= policy.Lists.classify(f, policy, it)
	}
	if it.mayBeAbsent {
		shapes |= absent
	}
	return shapes
}

// shapesOfValue is shapesOf for an unmarked value, with all lists alike.
func (f *fold) shapesOfValue(v cty.Value) shape {
	ty := v.Type()
	shapes := primitive // which a capsule counts as
	switch {
	case v.IsNull() && ty == cty.DynamicPseudoType:
		return untypedNull
	case v.IsNull():
		return typedNull
	case ty.IsPrimitiveType(): // the commonest, so it is asked first
	case kind.IsObject(ty):
		shapes = object
	case kind.IsList(ty):
		shapes = list
	case ty == cty.DynamicPseudoType:
		shapes = null | primitive | object | list
	}
	mayBeBlank := f.settings.EmptyAsNull && kind.MayBeBlank(v)
	if v.IsKnown() {
		if mayBeBlank {
			return blank
		}
		return shapes
	}
	if kind.MayBeNull(v) {
		shapes |= typedNull
	}
	if mayBeBlank {
		shapes |= blank
	}
	return shapes
}
