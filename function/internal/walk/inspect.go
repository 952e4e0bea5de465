package walk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// Inspect collects every mark in v, at any depth, and reports whether v is
// wholly known. Unlike go-cty's own walks, it stops at the limits.
func (r *Reader) Inspect(v cty.Value, found *marks.Set) (known bool) {
	return r.inspect(v, found, 0)
}

// IsWhollyKnown is like the cty.Value method, but faster, and stops at the limits.
func (r *Reader) IsWhollyKnown(v cty.Value) bool { return r.inspect(v, nil, 0) }

// inspect stops at the first unknown value if there are no marks to collect.
func (r *Reader) inspect(v cty.Value, found *marks.Set, depth int) (known bool) {
	if found == nil {
		v = marks.Without(v)
	} else {
		v = found.Take(v)
	}
	known = true
	switch ty := v.Type(); {
	case !v.IsKnown():
		if found != nil {
			found.TakeNested(v)
		}
		return false
	case ty.IsPrimitiveType() || v.IsNull():
	case kind.IsObject(ty):
		budget.CheckDepth(depth)
		for _, attr := range r.Attrs(v) {
			if known = r.inspect(attr, found, depth+1) && known; !known && found == nil {
				break
			}
		}
	case kind.IsList(ty):
		budget.CheckDepth(depth)
		for list, i := r.Elements(v), 0; i < list.Len() && (known || found != nil); i++ {
			known = r.inspect(list.At(i), found, depth+1) && known
		}
	}
	return known
}

// Unknown returns an unknown value of any type, with every mark that is in the
// values that it stands for.
func (r *Reader) Unknown(values ...cty.Value) cty.Value {
	var found marks.Set
	for _, v := range values {
		r.Inspect(v, &found)
	}
	return found.Apply(cty.DynamicVal)
}
