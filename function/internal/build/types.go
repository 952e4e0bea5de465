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
	t.walk(a, nil) // This pays for the comparison, or fails if it would cost too much.
	return a.Equals(b)
}

// IsExact reports whether ty is free of cty.DynamicPseudoType.
func (t Types) IsExact(ty cty.Type) bool {
	return !t.Contains(ty, func(part cty.Type) bool { return part == cty.DynamicPseudoType })
}

// Contains reports whether ty, or a type in it, is one that is wanted. It does not ask
// about primitive types.
func (t Types) Contains(ty cty.Type, wanted func(cty.Type) bool) bool {
	return t.walk(ty, wanted).found
}

// Common returns the type that n values all have, or cty.NilType.
func (t Types) Common(n int, typeOf func(int) cty.Type) cty.Type {
	if n == 0 {
		return cty.NilType
	}
	common := typeOf(0)
	parts := t.walk(common, nil).parts
	for i := 1; i < n; i++ {
		t.Budget.SpendComparisons(1, parts)
		if !common.Equals(typeOf(i)) {
			return cty.NilType
		}
	}
	return common
}

// survey is one walk over a type. It goes on once it has found what it wants, so that
// its cost does not depend on the order of attributes.
type survey struct {
	wanted func(cty.Type) bool // may be nil
	parts  int
	found  bool
}

// walk surveys a type and spends a comparison on each of its parts.
func (t Types) walk(ty cty.Type, wanted func(cty.Type) bool) survey {
	s := survey{wanted: wanted}
	t.visit(&s, ty, 0)
	t.Budget.SpendComparisons(1, s.parts)
	return s
}

// visit adds ty and every type in it to a survey.
func (t Types) visit(s *survey, ty cty.Type, depth int) {
	s.parts++
	if ty.IsPrimitiveType() {
		return
	}
	t.Budget.CheckSize(s.parts)
	budget.CheckDepth(depth - 1) // the type of a leaf may lie at the limit
	if !s.found && s.wanted != nil {
		s.found = s.wanted(ty)
	}
	switch {
	case ty.IsCollectionType():
		t.visit(s, ty.ElementType(), depth+1)
	case ty.IsTupleType():
		for _, element := range ty.TupleElementTypes() {
			t.visit(s, element, depth+1)
		}
	case ty.IsObjectType():
		for _, attr := range ty.AttributeTypes() {
			t.visit(s, attr, depth+1)
		}
	}
}
