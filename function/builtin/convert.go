package builtin

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Convert is go-cty's convert.Convert, which takes quadratic time to find the type
// of the elements of a tuple or an object. Here that time is linear.
func Convert(v cty.Value, want cty.Type) (cty.Value, error) {
	if want == cty.DynamicPseudoType {
		return v, nil
	}
	if !v.Type().Equals(want) {
		if converted, ok := toCollection(v, want); ok {
			return converted, nil
		}
	}
	return convert.Convert(v, want)
}

// conversions returns the dialects of a function such as tolist. Terraform's leaves
// marks where they are, and go-cty's puts them all on the result.
func conversions(want cty.Type) []Shortcut {
	keepMarks := func(args []cty.Value) (cty.Value, bool) {
		if len(args) != 1 {
			return cty.NilVal, false
		}
		return toCollection(args[0], want)
	}
	hoistMarks := func(args []cty.Value) (cty.Value, bool) {
		converted, ok := keepMarks(args)
		if !ok {
			return cty.NilVal, false
		}
		return attempt(func(c *tools) (cty.Value, bool) {
			var found marks.Set
			if c.Read.Inspect(args[0], &found); !found.Any() {
				return converted, true
			}
			hoisted := found.Apply(bare(converted, found))
			return hoisted, !want.IsSetType() || hoisted.HasSameMarks(converted)
		})
	}
	// A set has all its marks on itself, so the two differ only if conversion has lost
	// one. That is too rare for a sample to show, so it is left to the host.
	if want.IsSetType() {
		return []Shortcut{hoistMarks}
	}
	return []Shortcut{keepMarks, hoistMarks}
}

// toCollection converts a container to a list, a set or a map, or declines.
func toCollection(arg cty.Value, want cty.Type) (cty.Value, bool) {
	suits := kind.IsList
	if want.IsMapType() {
		suits = kind.IsObject
	}
	var found marks.Set
	from, ok := open(arg, suits, &found)
	if !ok || !want.IsCollectionType() {
		return cty.NilVal, false
	}
	return attempt(func(c *tools) (cty.Value, bool) {
		if c.hasOptionalAttrs(want) {
			return cty.NilVal, false
		}
		keys, elements, ok := children(&c.Read, from)
		// In these conversions go-cty makes a null anew, without its marks.
		if !ok || ((want.IsSetType() || from.Type().IsCollectionType()) && slices.ContainsFunc(elements, isMarkedNull)) {
			return cty.NilVal, false
		}
		ty := want.ElementType()
		if len(elements) > 0 {
			if ty, ok = unifyElements(c, elements, want); !ok {
				return cty.NilVal, false
			}
		} else if from.Type().IsCollectionType() {
			return cty.NilVal, false // its type depends on more than it is worth knowing
		}
		if !want.IsMapType() {
			return found.Apply(c.Build.Sequence(collectionLike(want, ty), elements)), true
		}
		attrs := make(map[string]cty.Value, len(keys))
		for i, key := range keys {
			attrs[key] = elements[i]
		}
		return found.Apply(c.Build.Map(cty.Map(ty), attrs)), true
	})
}

func collectionLike(like, element cty.Type) cty.Type {
	if like.IsSetType() {
		return cty.Set(element)
	}
	return cty.List(element)
}

func isMarkedNull(v cty.Value) bool { return v.IsMarked() && v.IsNull() }

// children declines a set of unknown length.
func children(r *walk.Reader, container cty.Value) (keys []string, elements []cty.Value, ok bool) {
	elements = make([]cty.Value, 0, container.LengthInt())
	if kind.IsObject(container.Type()) {
		keys = make([]string, 0, container.LengthInt())
		for key, attr := range r.Attrs(container) {
			keys, elements = append(keys, key), append(elements, attr)
		}
	} else if list, known := r.List(container); known {
		elements = list.AppendTo(elements)
	} else {
		return nil, nil, false
	}
	return keys, elements, true
}

// Elements of several types are worth the trouble only if many share each. So that
// finding that out costs little beside go-cty's own work, there is a most as well.
const (
	elementsPerType = 3
	maxTypes        = 256
)

// unifyElements converts the elements to the one type that they would have in a
// collection of the wanted type, and returns that. If they are not all alike, it
// asks go-cty about one element of each type.
func unifyElements(c *tools, elements []cty.Value, want cty.Type) (_ cty.Type, ok bool) {
	distinct := append(make([]cty.Value, 0, 4), elements[0])
	for _, v := range elements[1:] {
		if !slices.ContainsFunc(distinct, func(other cty.Value) bool { return other.Type().Equals(v.Type()) }) {
			if len(distinct) == maxTypes || len(elements) < elementsPerType*(len(distinct)+1) {
				return cty.NilType, false
			}
			distinct = append(distinct, v)
		}
	}
	if slices.ContainsFunc(distinct, func(v cty.Value) bool { return c.hasOptionalAttrs(v.Type()) }) {
		return cty.NilType, false
	}
	ty := want.ElementType()
	if first := distinct[0].Type(); len(distinct) == 1 && (ty == cty.DynamicPseudoType || ty.Equals(first)) {
		return first, true
	}
	if ty == cty.DynamicPseudoType {
		types := make([]cty.Type, len(distinct))
		for i, v := range distinct {
			types[i] = v.Type()
		}
		if ty, _ = convert.UnifyUnsafe(types); ty == cty.NilType || ty == cty.DynamicPseudoType {
			return cty.NilType, false
		}
	}
	for i, v := range elements {
		// If they still differ, go-cty goes a second round, by rules that depend on the
		// kind of collection.
		var err error
		if elements[i], err = convert.Convert(v, ty); err != nil || !elements[i].Type().Equals(elements[0].Type()) {
			return cty.NilType, false
		}
	}
	return elements[0].Type(), true
}
