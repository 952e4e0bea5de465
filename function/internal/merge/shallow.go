package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Shallow returns the shallow merge of some objects, typed as go-cty's merge would
// type it.
func Shallow(c *call.Call, sources *source.List) cty.Value {
	attrs := map[string]cty.Value{}
	maps := make([]cty.Value, 0, 4) // the sources, for as long as all are maps
	allMaps, allKnown := true, true
	overridden := func(key string) bool { _, ok := attrs[key]; return ok }
	// From last to first, so that only the values that win are fetched.
	sources.Backward(func(v cty.Value) {
		// As in go-cty, even a null has a say in the type. A null list has none.
		if ty := v.Type(); allMaps && !kind.IsList(ty) {
			if allMaps = ty.IsMapType(); allMaps {
				maps = append(maps, v)
			}
		}
		if allKnown = allKnown && v.IsKnown(); !allKnown || v.IsNull() {
			return
		}
		if len(attrs) == 0 && v.LengthInt() > walk.SmallMap {
			attrs = make(map[string]cty.Value, v.LengthInt())
		}
		for key, attr := range c.Read.AttrsExcept(v, overridden) {
			attrs[key] = attr
		}
	})
	ty := cty.NilType
	if allMaps {
		ty = c.Build.Common(len(maps), func(i int) cty.Type { return maps[i].Type() })
	}
	from := func(i int) cty.Value { return maps[i] }
	switch {
	case !allKnown:
		return shallowUnknown(c, sources, ty)
	case ty.IsMapType() && len(maps) == 1:
		return sources.Marks.Apply(c.Build.Map(ty, attrs))
	case ty.IsMapType():
		return sources.Marks.Apply(c.Settle(c.Build.Map(ty, attrs), len(maps), from))
	case allMaps:
		return sources.Marks.Apply(c.Settle(c.Build.Object(ty, attrs), len(maps), from))
	}
	return sources.Marks.Apply(c.Build.Object(ty, attrs))
}

var oneLevel = &Settings{MaxDepth: 1, base: defaults}

// shallowUnknown leaves it to the deep merge to work out how much is known.
// Only the type differs, and one more empty source keeps the deep merge from
// claiming one.
func shallowUnknown(c *call.Call, sources *source.List, ty cty.Type) cty.Value {
	c.Budget.NextStage()
	f := newFold(c, oneLevel, sources, nobody{})
	root := f.root()
	root.held = append(root.held, emptyItem)
	result := sources.Marks.Apply(f.mergeObjects(root))
	if !ty.IsMapType() || !c.Build.IsExact(ty) {
		return result
	}
	var reachable marks.Set
	c.Read.Inspect(result, &reachable)
	return reachable.Apply(build.Unknown(ty, false))
}
