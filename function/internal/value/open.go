package value

import (
	"iter"
	"math/big"

	"github.com/zclconf/go-cty/cty"
)

// SmallMap is the most entries that Go keeps in a map without a hash table. Such
// a map can live on the stack, and a search through as many is as fast as one.
const SmallMap = 8

// Attrs yields the keys and values of v, which must be unmarked, not null, and
// have known keys. The order is not defined.
func (w *Walk) Attrs(v cty.Value) iter.Seq2[string, cty.Value] {
	return w.AttrsExcept(v, nil)
}

// AttrsExcept is Attrs without the keys that skip accepts. It saves fetching
// their values, which is most of the cost.
func (w *Walk) AttrsExcept(v cty.Value, skip func(key string) bool) iter.Seq2[string, cty.Value] {
	return func(yield func(string, cty.Value) bool) {
		w.checkDepth(0)
		w.Spend(v.LengthInt())
		ty := v.Type()
		if ty.IsObjectType() && !w.careful {
			// The type's attribute map gives the keys without sorting them.
			for key := range ty.AttributeTypes() {
				if (skip == nil || !skip(key)) && !yield(key, v.GetAttr(key)) {
					return
				}
			}
			return
		}
		for it := withKnownKeys(v).ElementIterator(); it.Next(); {
			name, attr := it.Element()
			if key := name.AsString(); (skip == nil || !skip(key)) && !yield(key, attr) {
				return
			}
		}
	}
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

// Attr returns the value under one key of v, which must be fit for Attrs.
func Attr(v cty.Value, key string) (cty.Value, bool) {
	if ty := v.Type(); ty.IsObjectType() {
		if !ty.HasAttribute(key) {
			return cty.NilVal, false
		}
		return v.GetAttr(key), true
	}
	name := cty.StringVal(key)
	if !IsTrue(v.HasIndex(name)) {
		return cty.NilVal, false
	}
	return v.Index(name), true
}

// List gives the elements of a tuple, a list or a set by position.
type List struct {
	length  int
	listed  []cty.Value // the elements, if indexed cannot give them
	indexed cty.Value
	index   *big.Float
}

// List opens v, which must be unmarked and not null. It returns false if the
// number or the order of the elements is not known, as in a set that holds
// unknown values.
func (w *Walk) List(v cty.Value) (List, bool) {
	ty := v.Type()
	if !v.IsKnown() && !ty.IsTupleType() {
		return List{}, false
	}
	list := w.Elements(v)
	if ty.IsSetType() && list.length > 1 {
		for _, element := range list.listed {
			if !w.IsWhollyKnown(element) {
				return List{}, false
			}
		}
	}
	return list, true
}

// Elements is List for a caller that needs no order. v must be a tuple or known.
// The elements of a set may yet turn out to be duplicates.
func (w *Walk) Elements(v cty.Value) List {
	list := List{length: v.LengthInt()}
	w.Spend(list.length)
	switch {
	case !v.IsKnown():
		var nested Marks
		nested.takeNested(v)
		for _, ty := range v.Type().TupleElementTypes() {
			list.listed = append(list.listed, nested.Apply(cty.UnknownVal(ty)))
		}
	case v.Type().IsSetType():
		list.listed = v.AsValueSlice()
	default:
		list.indexed, list.index = v, &w.index
	}
	return list
}

// Len returns the number of elements.
func (l *List) Len() int { return l.length }

// At returns one element, with its marks.
func (l *List) At(i int) cty.Value {
	if l.index == nil {
		return l.listed[i]
	}
	// go-cty's iterator allocates a number for every element. Index does not
	// keep its key, so one number serves the whole call.
	return l.indexed.Index(cty.NumberVal(l.index.SetInt64(int64(i))))
}
