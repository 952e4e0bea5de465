//go:build !nestedmarks

package stdlib_test

import "github.com/zclconf/go-cty/cty"

// Before go-cty 1.20 an unknown value cannot hold marks for its contents, so it
// wears them itself. The build tag nestedmarks tests the newer way.

func newMark(id int) int { return id }

func unknownHolding(ty cty.Type, mark int) cty.Value { return cty.UnknownVal(ty).Mark(mark) }
