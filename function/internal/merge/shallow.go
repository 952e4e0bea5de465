package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Shallow returns the shallow merge of the objects in args, typed as go-cty's
// merge would type it.
func Shallow(w *value.Walk, args []cty.Value) cty.Value {
	sources := source.Objects(w, args, 0)
	ty, typeKnown := w.CollectionType(func(yield func(cty.Value) bool) {
		for _, s := range sources.List {
			// As in go-cty, even a null has a say. A null list is no source.
			if !value.IsList(s.Value.Type()) && !yield(s.Value) {
				return
			}
		}
	})
	if !typeKnown || slices.ContainsFunc(sources.List, func(s source.Source) bool { return !s.Value.IsKnown() }) {
		return shallowUnknown(w, sources, ty, typeKnown)
	}

	largest := 0
	for _, s := range sources.List {
		if !s.Value.IsNull() {
			largest = max(largest, s.Value.LengthInt())
		}
	}
	// From last to first, so that only the values that win are fetched.
	attrs := make(map[string]cty.Value, largest)
	overridden := func(key string) bool { _, ok := attrs[key]; return ok }
	for _, s := range slices.Backward(sources.List) {
		if !s.Value.IsNull() {
			for key, attr := range w.AttrsExcept(s.Value, overridden) {
				attrs[key] = attr
			}
		}
	}
	return sources.Marks.Apply(w.Object(ty, attrs))
}

// shallowUnknown leaves it to the deep merge to work out how much is known.
// Only the type differs, and one more empty source keeps the deep merge from
// claiming one.
func shallowUnknown(w *value.Walk, sources source.Sources, ty cty.Type, typeKnown bool) cty.Value {
	sources.List = append(sources.List, source.Source{Value: cty.EmptyObjectVal})
	result := newMerger(w, (&Options{Depth: 1}).compile(w), sources).run()
	if typeKnown && !ty.IsMapType() {
		return result
	}
	if !typeKnown {
		ty = cty.DynamicPseudoType
	}
	var marks value.Marks
	w.Inspect(result, &marks)
	return marks.Apply(value.Unknown(ty, false))
}
