package build

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
)

// Types compares types within a budget. A type that shares structure can be far
// larger than the memory that it takes, and go-cty's Equals would never return.
type Types struct{ Budget *budget.Budget }

// Same is like the Equals method of cty.Type.
func (t Types) Same(a, b cty.Type) bool {
	t.measure(a)
	return a.Equals(b)
}

// IsExact reports whether ty is free of cty.DynamicPseudoType.
func (t Types) IsExact(ty cty.Type) bool { return !t.measure(ty).dynamic }

// Common returns the type that n values all have, or cty.NilType.
func (t Types) Common(n int, typeOf func(int) cty.Type) cty.Type {
	if n == 0 {
		return cty.NilType
	}
	common := typeOf(0)
	parts := t.measure(common).parts
	for i := 1; i < n; i++ {
		if t.Budget.SpendComparisons(1, parts); !common.Equals(typeOf(i)) {
			return cty.NilType
		}
	}
	return common
}

// size is what one walk over a type finds.
type size struct {
	parts   int
	dynamic bool
}

func (t Types) measure(ty cty.Type) (s size) {
	t.add(&s, ty, 0)
	t.Budget.SpendComparisons(1, s.parts)
	return s
}

func (t Types) add(s *size, ty cty.Type, depth int) {
	if s.parts++; ty.IsPrimitiveType() {
		return
	}
	t.Budget.CheckSize(s.parts)
	budget.CheckDepth(depth - 1) // the type of a leaf may lie at the limit
	switch {
	case ty.IsCollectionType():
		t.add(s, ty.ElementType(), depth+1)
	case ty.IsTupleType():
		for _, element := range ty.TupleElementTypes() {
			t.add(s, element, depth+1)
		}
	case ty.IsObjectType():
		for _, attr := range ty.AttributeTypes() {
			t.add(s, attr, depth+1)
		}
	default:
		s.dynamic = s.dynamic || ty == cty.DynamicPseudoType
	}
}
