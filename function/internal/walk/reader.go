// Package walk opens cty values within a budget, and avoids go-cty's slow paths
// and panics as it does.
package walk

import (
	"iter"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
)

// SmallMap is the most entries that Go keeps in a map without a hash table. Such
// a map can live on the stack, and a search through as many is as fast as one.
const SmallMap = 8

// Reader opens the values of one call.
type Reader struct {
	Budget *budget.Budget
	// Sorted makes Attrs go through the keys in order, which is slower.
	Sorted bool
}

// Attrs yields the keys and values of v, which must be unmarked, not null, and
// have known keys. The order is not defined.
func (r *Reader) Attrs(v cty.Value) iter.Seq2[string, cty.Value] {
	return r.AttrsExcept(v, nil)
}

// AttrsExcept is Attrs without the keys that skip accepts. It saves fetching
// their values, which is most of the cost.
func (r *Reader) AttrsExcept(v cty.Value, skip func(key string) bool) iter.Seq2[string, cty.Value] {
	return func(yield func(string, cty.Value) bool) {
		if ty := v.Type(); ty.IsObjectType() && !r.Sorted {
			// The type's attribute map gives the keys without sorting them.
			types := ty.AttributeTypes()
			r.Budget.Spend(len(types))
			for key := range types {
				if skip != nil && skip(key) {
					continue
				}
				if !yield(key, v.GetAttr(key)) {
					return
				}
			}
			return
		}
		r.Budget.Spend(v.LengthInt())
		for it := withKnownKeys(v).ElementIterator(); it.Next(); {
			name, attr := it.Element()
			key := name.AsString()
			if skip != nil && skip(key) {
				continue
			}
			if !yield(key, attr) {
				return
			}
		}
	}
}

// AppendKeys adds the keys of an object type to a slice, in order.
func AppendKeys(keys []string, object cty.Type) []string {
	start, types := len(keys), object.AttributeTypes()
	keys = slices.AppendSeq(slices.Grow(keys, len(types)), maps.Keys(types))
	slices.Sort(keys[start:])
	return keys
}

// withKnownKeys turns an unknown object into a known one with unknown
// attributes, which go-cty can iterate.
func withKnownKeys(v cty.Value) cty.Value {
	if v.IsKnown() {
		return v
	}
	attrs := make(map[string]cty.Value, v.LengthInt())
	for key := range v.Type().AttributeTypes() {
		attrs[key] = v.GetAttr(key)
	}
	return cty.ObjectVal(attrs)
}

// HasAttr reports whether v, which must be fit for Attrs, has a key. The key must
// be in the normal form that go-cty gives to strings.
func HasAttr(v cty.Value, key string) bool {
	if ty := v.Type(); ty.IsObjectType() {
		_, ok := ty.AttributeTypes()[key]
		return ok
	}
	return kind.IsTrue(v.HasIndex(cty.StringVal(key)))
}

// AttrType returns the type of the value under a key, or cty.NilType if HasAttr does not
// find it. That costs much less than fetching the value.
func AttrType(v cty.Value, key string) cty.Type {
	ty := v.Type()
	switch {
	case ty.IsObjectType():
		return ty.AttributeTypes()[key]
	case HasAttr(v, key):
		return ty.ElementType()
	}
	return cty.NilType
}

// Attr returns the value under a key, if HasAttr finds it.
func Attr(v cty.Value, key string) (cty.Value, bool) {
	switch {
	case !HasAttr(v, key):
		return cty.NilVal, false
	case v.Type().IsObjectType():
		return v.GetAttr(key), true
	}
	return v.Index(cty.StringVal(key)), true
}
