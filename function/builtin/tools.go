package builtin

import (
	"math"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/jsonvalue"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// tools holds the state that the engines need for one call, and scratch memory. It
// is pooled because a configuration makes many small calls, for which allocating it
// would cost as much as the result.
type tools struct {
	call.Call
	decoder jsonvalue.Decoder
	sources source.List
	text    [1 << 10]byte
}

var toolsPool = sync.Pool{New: func() any { return new(tools) }}

// withTools runs a shortcut with tools from the pool. A built-in has no limits, so
// the budget is unlimited. If an engine raises a fault, as it does for a value that
// is too deep, withTools declines and so leaves the call to the host.
func withTools(shortcut func(t *tools) (cty.Value, bool)) (result cty.Value, ok bool) {
	t := toolsPool.Get().(*tools)
	t.Reset(math.MaxInt)
	fault.Catch(func() { result, ok = shortcut(t) })

	// These refer to the arguments, which the pool must not keep alive.
	t.decoder = jsonvalue.Decoder{}
	t.sources = source.List{}
	toolsPool.Put(t)
	return result, ok
}

// hasOptionalAttrs reports whether a type has optional attributes at any depth. Only
// a null, an unknown or an empty collection can have such a type. go-cty strips them
// in some conversions and not in others, so those values are left to it.
func (t *tools) hasOptionalAttrs(ty cty.Type) bool {
	return t.Build.Contains(ty, func(part cty.Type) bool {
		return part.IsObjectType() && len(part.OptionalAttributes()) > 0
	})
}

// IsWhollyKnown is the cty.Value method, a few times faster on large values.
func IsWhollyKnown(v cty.Value) bool {
	mayHaveChildren := kind.MayBeContainer(v.Type()) && v.IsKnown() && !v.IsNull()
	if !mayHaveChildren || marks.Without(v).LengthInt() == 0 {
		return v.IsKnown()
	}
	known, ok := withTools(func(t *tools) (cty.Value, bool) {
		return cty.BoolVal(t.Read.IsWhollyKnown(v)), true
	})
	if !ok {
		return v.IsWhollyKnown()
	}
	return kind.IsTrue(known)
}
