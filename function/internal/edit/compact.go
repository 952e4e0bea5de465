package edit

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// compactor removes null attributes, and empty ones if it is asked to.
type compactor struct {
	Editor
	removesEmpty bool
}

// Compact returns v without its null attributes, at every level. If empty is true,
// attributes that are "", [] or {}, or have become so, go too.
func Compact(c *call.Call, v cty.Value, empty bool) cty.Value {
	editor := compactor{Editor: Editor{Call: c}, removesEmpty: empty}
	compacted, _ := editor.compact(v)
	return compacted
}

func (c *compactor) compact(v cty.Value) (cty.Value, Verdict) {
	ty, inner := v.Type(), marks.Without(v)
	switch {
	case !kind.MayBeContainer(ty) || v.IsNull():
		// There is nothing inside it to remove.
	case kind.HasKnownKeys(inner) && !kind.MayBeNull(inner):
		return c.Object(v, nil, c.compactAttr)
	case c.Call.Read.HasKnownElements(inner):
		return c.List(v, func(_ int, element cty.Value) (cty.Value, Verdict) { return c.compact(element) })
	case ty.IsMapType() && !kind.MayBeContainer(ty.ElementType()):
		// It stays a map of that type, but may be shorter than the unknown says.
		var reachable marks.Set
		c.Call.Read.Inspect(v, &reachable)
		return reachable.Apply(build.Unknown(ty, kind.MayBeNull(inner))), Changed
	case c.Call.Build.Contains(ty, kind.MayBeObject):
		// An object in it may lose attributes, so not even the type is certain.
		return c.Call.Read.Unknown(v), Changed
	}
	return v, Same
}

// compactAttr compacts the value of an attribute, and decides whether the attribute stays.
func (c *compactor) compactAttr(_ string, attr cty.Value) (cty.Value, Verdict) {
	inner := marks.Without(attr)
	if inner.IsNull() {
		return attr, Removed
	}
	compacted, verdict := c.compact(attr)
	if kind.MayBeNull(inner) {
		return compacted, Unsure
	}
	// A list never loses an element, so it is as empty as it was.
	if !kind.IsList(inner.Type()) {
		inner = marks.Without(compacted)
	}
	switch {
	case !c.removesEmpty || !mayBeEmpty(inner):
		return compacted, verdict
	case inner.IsKnown():
		return compacted, Removed
	}
	return compacted, Unsure
}

// mayBeEmpty reports whether the unmarked v is "", [] or {}, or could turn out to be.
func mayBeEmpty(v cty.Value) bool {
	ty := v.Type()
	switch {
	case ty == cty.String && v.IsKnown():
		return v.AsString() == ""
	case ty == cty.String:
		return v.Range().StringPrefix() == ""
	case !kind.MayBeContainer(ty):
		return false
	case v.IsKnown() || ty.IsTupleType() || ty.IsObjectType():
		return v.LengthInt() == 0
	}
	return ty == cty.DynamicPseudoType || v.Range().LengthLowerBound() == 0
}
