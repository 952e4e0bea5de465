//go:build !nestedmarks

package testkit

import "github.com/zclconf/go-cty/cty"

// NewMark returns a mark that equals only those with the same id.
func NewMark(id int) any { return id }

// UnknownHolding returns an unknown value whose contents will have the marks.
// Before go-cty 1.20 an unknown value cannot hold marks for its contents, so it
// wears them itself. The build tag nestedmarks tests the newer way.
func UnknownHolding(ty cty.Type, nested cty.ValueMarks) cty.Value {
	return cty.UnknownVal(ty).WithMarks(nested)
}
