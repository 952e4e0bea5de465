package call

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// UnknownIfTypeOpen returns a container that was made from n others, or an unknown.
//
// If those are all maps or all lists, then whether it is one too depends on the types
// of their elements, which an unknown value can leave open. Its keys matter more than
// that, so it normally stands as it was built. With StableTypes it becomes unknown.
func (c *Call) UnknownIfTypeOpen(built cty.Value, n int, from func(int) cty.Value) cty.Value {
	if !c.StableTypes {
		return built
	}
	// Maps that all have one open type are taken to keep to one, as go-cty's merge
	// takes them. That is the usual shape of a map(any), and for_each needs its keys.
	allOpenMaps := n > 1 && built.Type().IsMapType()
	anyOpen := c.hasOpenType(built)
	for i := range n {
		if !from(i).Type().IsCollectionType() {
			return built
		}
		isOpen := c.hasOpenType(from(i))
		allOpenMaps = allOpenMaps && isOpen
		anyOpen = anyOpen || isOpen
	}
	if allOpenMaps || !anyOpen {
		return built
	}
	return c.Read.Unknown(built)
}

// hasOpenType reports whether the type of v may change as it becomes known. A plain
// null makes a type inexact, but not open.
func (c *Call) hasOpenType(v cty.Value) bool {
	// Inspect also finds out whether go-cty's own walks would end.
	if c.Build.IsExact(v.Type()) || c.Read.Inspect(v, &marks.Set{}) {
		return false
	}
	v, _ = v.UnmarkDeep()
	return !v.HasWhollyKnownType()
}
