package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Shallow returns the shallow merge of the objects in args, typed as go-cty's
// merge would type it.
func Shallow(w *value.Walk, args []cty.Value) cty.Value {
	attrs := map[string]cty.Value{}
	maps := make([]cty.Value, 0, 4) // the sources, for as long as all are maps
	allMaps, allKnown := true, true
	overridden := func(key string) bool { _, ok := attrs[key]; return ok }
	// From last to first, so that only the values that win are fetched.
	marks := source.ObjectsBackward(w, args, 0, func(s source.Source) {
		v := s.Value
		// As in go-cty, even a null has a say in the type. A null list has none.
		if ty := v.Type(); allMaps && !value.IsList(ty) {
			if allMaps = ty.IsMapType(); allMaps {
				maps = append(maps, v)
			}
		}
		if allKnown = allKnown && v.IsKnown(); !allKnown || v.IsNull() {
			return
		}
		if n := v.LengthInt(); len(attrs) == 0 && n > value.SmallMap {
			attrs = make(map[string]cty.Value, n)
		}
		for key, attr := range w.AttrsExcept(v, overridden) {
			attrs[key] = attr
		}
	})
	ty, typeKnown := cty.NilType, true
	if allMaps {
		ty, typeKnown = w.CollectionType(len(maps), func(i int) cty.Value { return maps[i] })
	}
	if !allKnown || !typeKnown {
		return shallowUnknown(w, source.Objects(w, args, 0), ty, typeKnown)
	}
	return marks.Apply(w.Object(ty, attrs))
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
