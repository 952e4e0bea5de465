package walk

import (
	"math/big"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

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
		list.indexed, list.index = v, &r.index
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
	// go-cty's iterator allocates a number for every element, so one number serves
	// the whole call instead. NumberVal forbids changing its argument because the
	// value would change with it. This value is gone by then: it is only a key for
	// Index, which reads an integer from it and returns an element that existed
	// before. TestElementsDoNotShareTheIndex holds go-cty to that.
	return l.indexed.Index(cty.NumberVal(l.index.SetInt64(int64(i))))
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
	return v.IsKnown() && kind.IsList(ty) && (!ty.IsSetType() || v.LengthInt() < 2 || r.IsWhollyKnown(v))
}
