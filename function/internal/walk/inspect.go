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

// inspect stops at the first unknown value if found is nil, since there are then no
// marks to collect.
func (r *Reader) inspect(v cty.Value, found *marks.Set, depth int) (known bool) {
	if found == nil {
		v = marks.Without(v)
	} else {
		v = found.Take(v)
	}
	if !v.IsKnown() {
		if found != nil {
			found.TakeNested(v)
		}
		return false
	}
	if !kind.MayBeContainer(v.Type()) || v.IsNull() {
		return true
	}

	budget.CheckDepth(depth)
	known = true
	if kind.IsObject(v.Type()) {
		for _, attr := range r.Attrs(v) {
			known = r.inspect(attr, found, depth+1) && known
			if !known && found == nil {
				break
			}
		}
		return known
	}
	list := r.Elements(v)
	for i := range list.Len() {
		known = r.inspect(list.At(i), found, depth+1) && known
		if !known && found == nil {
			break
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
