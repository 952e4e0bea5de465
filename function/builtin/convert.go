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
		return withTools(func(t *tools) (cty.Value, bool) {
			var found marks.Set
			t.Read.Inspect(args[0], &found)
			if !found.Any() {
				return converted, true
			}
			hoisted := found.Apply(unmarkDeep(converted, found))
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
	isConvertible := kind.IsList
	if want.IsMapType() {
		isConvertible = kind.IsObject
	}
	var found marks.Set
	from, ok := openArg(arg, isConvertible, &found)
	if !ok || !want.IsCollectionType() {
		return cty.NilVal, false
	}
	return withTools(func(t *tools) (cty.Value, bool) {
		if t.hasOptionalAttrs(want) {
			return cty.NilVal, false
		}
		keys, elements, ok := children(&t.Read, from)
		if !ok {
			return cty.NilVal, false
		}
		fromCollection := from.Type().IsCollectionType()
		// In these conversions go-cty makes each null anew, without its marks.
		remakesNulls := want.IsSetType() || fromCollection
		if remakesNulls && slices.ContainsFunc(elements, isMarkedNull) {
			return cty.NilVal, false
		}
		// go-cty has many rules for the type that an empty collection converts to, and
		// there is no time to be saved on one.
		if fromCollection && len(elements) == 0 {
			return cty.NilVal, false
		}
		ty := want.ElementType()
		if len(elements) > 0 {
			ty, ok = unifyElements(t, elements, want)
			if !ok {
				return cty.NilVal, false
			}
		}
		if !want.IsMapType() {
			return found.Apply(t.Build.Sequence(collectionLike(want, ty), elements)), true
		}
		attrs := make(map[string]cty.Value, len(keys))
		for i, key := range keys {
			attrs[key] = elements[i]
		}
		return found.Apply(t.Build.Map(cty.Map(ty), attrs)), true
	})
}

// collectionLike returns a set type if like is one, and otherwise a list type.
func collectionLike(like, element cty.Type) cty.Type {
	if like.IsSetType() {
		return cty.Set(element)
	}
	return cty.List(element)
}

func isMarkedNull(v cty.Value) bool { return v.IsMarked() && v.IsNull() }

// children returns the elements of a container, and their keys if it is a map or an
// object. It declines a set of unknown length.
func children(r *walk.Reader, container cty.Value) (keys []string, elements []cty.Value, ok bool) {
	elements = make([]cty.Value, 0, container.LengthInt())
	if kind.IsObject(container.Type()) {
		keys = make([]string, 0, container.LengthInt())
		for key, attr := range r.Attrs(container) {
			keys = append(keys, key)
			elements = append(elements, attr)
		}
		return keys, elements, true
	}
	list, known := r.List(container)
	if !known {
		return nil, nil, false
	}
	return nil, list.AppendTo(elements), true
}

const (
	// minElementsPerType is how many elements must share a type, on average, for
	// unifying only the distinct types to save time.
	minElementsPerType = 3
	// maxTypes caps the cost of the search for distinct types, so that it stays small
	// beside go-cty's own work if we decline.
	maxTypes = 256
)

// unifyElements converts the elements, in place, to the one type that they would have
// in a collection of the wanted type, and returns that type. If they are not all
// alike, it asks go-cty to unify each distinct type just once.
func unifyElements(t *tools, elements []cty.Value, want cty.Type) (cty.Type, bool) {
	// exemplars holds the first element of each type.
	exemplars := append(make([]cty.Value, 0, 4), elements[0])
	for _, v := range elements[1:] {
		if slices.ContainsFunc(exemplars, func(other cty.Value) bool { return other.Type().Equals(v.Type()) }) {
			continue
		}
		tooVaried := len(exemplars) == maxTypes || len(elements) < minElementsPerType*(len(exemplars)+1)
		if tooVaried {
			return cty.NilType, false
		}
		exemplars = append(exemplars, v)
	}
	if slices.ContainsFunc(exemplars, func(v cty.Value) bool { return t.hasOptionalAttrs(v.Type()) }) {
		return cty.NilType, false
	}

	ty := want.ElementType()
	first := exemplars[0].Type()
	needsNoConversion := len(exemplars) == 1 && (ty == cty.DynamicPseudoType || ty.Equals(first))
	if needsNoConversion {
		return first, true
	}
	if ty == cty.DynamicPseudoType {
		types := make([]cty.Type, len(exemplars))
		for i, v := range exemplars {
			types[i] = v.Type()
		}
		ty, _ = convert.UnifyUnsafe(types)
		if ty == cty.NilType || ty == cty.DynamicPseudoType {
			return cty.NilType, false
		}
	}

	for i, v := range elements {
		converted, err := convert.Convert(v, ty)
		if err != nil {
			return cty.NilType, false
		}
		elements[i] = converted
		// If the types still differ, go-cty unifies them a second time, by rules that
		// depend on the kind of collection.
		if !converted.Type().Equals(elements[0].Type()) {
			return cty.NilType, false
		}
	}
	return elements[0].Type(), true
}
