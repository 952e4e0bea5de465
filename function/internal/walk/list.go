package walk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// List gives the elements of a tuple, a list or a set by position.
type List struct {
	length int
	// One of these holds the elements. A set and an unknown tuple cannot be indexed.
	indexed cty.Value
	listed  []cty.Value
}

// List opens v, which must be unmarked and not null. It returns false if the
// number or the order of the elements is not known, as in a set that holds
// unknown values.
func (r *Reader) List(v cty.Value) (List, bool) {
	ty := v.Type()
	if !v.IsKnown() && !ty.IsTupleType() {
		return List{}, false
	}
	list := r.Elements(v)
	if ty.IsSetType() && list.length > 1 {
		for _, element := range list.listed {
			if !r.IsWhollyKnown(element) {
				return List{}, false
			}
		}
	}
	return list, true
}

// Elements is List for a caller that needs no order. v must be a tuple or known.
// The elements of a set may yet turn out to be duplicates.
func (r *Reader) Elements(v cty.Value) List {
	list := List{length: v.LengthInt()}
	r.Budget.Spend(list.length)
	switch {
	case !v.IsKnown():
		var nested marks.Set
		nested.TakeNested(v)
		for _, ty := range v.Type().TupleElementTypes() {
			list.listed = append(list.listed, nested.Apply(cty.UnknownVal(ty)))
		}
	case v.Type().IsSetType():
		list.listed = v.AsValueSlice()
	default:
		list.indexed = v
	}
	return list
}

// Len returns the number of elements.
func (l *List) Len() int { return l.length }

// At returns one element, with its marks.
func (l *List) At(i int) cty.Value {
	if l.listed != nil {
		return l.listed[i]
	}
	return l.indexed.Index(Index(i))
}

// AppendTo adds all the elements to a slice.
func (l *List) AppendTo(elements []cty.Value) []cty.Value {
	for i := range l.length {
		elements = append(elements, l.At(i))
	}
	return elements
}

// HasKnownElements reports whether the unmarked v, which must not be null, is a
// known list whose elements have a known order.
func (r *Reader) HasKnownElements(v cty.Value) bool {
	ty := v.Type()
	if !v.IsKnown() || !kind.IsList(ty) {
		return false
	}
	// The order of a set depends on the values of its elements.
	return !ty.IsSetType() || v.LengthInt() < 2 || r.IsWhollyKnown(v)
}
