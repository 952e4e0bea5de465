package call

import "github.com/zclconf/go-cty/cty"

// Settle returns a container that was made from n others.
//
// If those are all maps or all lists, then whether it is one too depends on the types
// of their elements, which an unknown value can leave open. Its keys matter more than
// that, so it normally stands as it was built. With StableTypes it becomes unknown.
func (c *Call) Settle(built cty.Value, n int, from func(int) cty.Value) cty.Value {
	if !c.StableTypes {
		return built
	}
	kept, open := true, c.hasOpenType(built)
	for i := range n {
		if !from(i).Type().IsCollectionType() {
			return built
		}
		kept, open = kept && c.Build.Same(built.Type(), from(i).Type()), open || c.hasOpenType(from(i))
	}
	if kept || !open {
		return built
	}
	return c.Read.Unknown(built)
}

// hasOpenType reports whether the type of v may change as it becomes known.
func (c *Call) hasOpenType(v cty.Value) bool {
	return !c.Build.IsExact(v.Type()) && !c.Read.IsWhollyKnown(v)
}
