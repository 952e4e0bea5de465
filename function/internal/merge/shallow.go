package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/position"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Shallow returns the shallow merge of some objects, typed as go-cty's merge would
// type it.
func Shallow(c *call.Call, sources *source.List) cty.Value {
	attrs := map[string]cty.Value{}
	isOverridden := func(key string) bool {
		_, has := attrs[key]
		return has
	}
	mapSources := make([]cty.Value, 0, 4) // for as long as all the sources are maps
	allMaps, allKnown := true, true
	// It goes from last to first, so that only the values that win are fetched.
	sources.Backward(func(v cty.Value, _ *position.Node) {
		// As in go-cty, even a null has a say in the type. A null list has none.
		switch {
		case !allMaps || kind.IsList(v.Type()):
		case v.Type().IsMapType():
			mapSources = append(mapSources, v)
		default:
			allMaps = false
		}
		allKnown = allKnown && v.IsKnown()
		if !allKnown || v.IsNull() {
			return
		}
		if len(attrs) == 0 && v.LengthInt() > walk.SmallMap {
			attrs = make(map[string]cty.Value, v.LengthInt())
		}
		for key, attr := range c.Read.AttrsExcept(v, isOverridden) {
			attrs[key] = attr
		}
	})

	ty := cty.NilType
	if allMaps {
		ty = c.Build.Common(len(mapSources), func(i int) cty.Type { return mapSources[i].Type() })
	}
	if !allKnown {
		return shallowUnknown(c, sources, ty)
	}
	var merged cty.Value
	if ty.IsMapType() {
		merged = c.Build.Map(ty, attrs)
	} else {
		merged = c.Build.Object(ty, attrs)
	}
	// One map stays what it is, however its type turns out.
	if allMaps && len(mapSources) != 1 {
		merged = c.UnknownIfTypeOpen(merged, len(mapSources), func(i int) cty.Value { return mapSources[i] })
	}
	return sources.Marks.Apply(merged)
}

var oneLevel = &Settings{MaxDepth: 1, base: defaultPolicy}

// shallowUnknown leaves it to the deep merge to work out how much is known.
// Only the type differs, and one more empty source keeps the deep merge from
// claiming one.
func shallowUnknown(c *call.Call, sources *source.List, ty cty.Type) cty.Value {
	c.Budget.NextStage()
	f := newFold(c, oneLevel, sources, noopObserver{})
	root := f.root(f.sourceItems())
	root.held = append(root.held, emptyItem)
	result := sources.Marks.Apply(f.mergeObjects(root))
	if !ty.IsMapType() || !c.Build.IsExact(ty) {
		return result
	}
	var reachable marks.Set
	c.Read.Inspect(result, &reachable)
	return reachable.Apply(build.Unknown(ty, false))
}
