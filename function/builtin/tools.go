package builtin

import (
	"math"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/jsonvalue"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// tools are the engines', and scratch memory. A configuration makes many small calls,
// for which making these anew would cost as much as the result.
type tools struct {
	call.Call
	decoder jsonvalue.Decoder
	sources source.List
	text    [1 << 10]byte
}

var spareTools = sync.Pool{New: func() any { return new(tools) }}

// attempt runs a shortcut that needs tools. A built-in has no limits, so there is no
// budget, and whatever is too deep for the engines is left to the host.
func attempt(shortcut func(c *tools) (cty.Value, bool)) (result cty.Value, ok bool) {
	t := spareTools.Get().(*tools)
	t.Reset(math.MaxInt)
	fault.Catch(func() { result, ok = shortcut(t) })
	t.decoder, t.sources = jsonvalue.Decoder{}, source.List{} // they refer to the arguments
	spareTools.Put(t)
	return result, ok
}

// hasOptionalAttrs reports whether a type has any, at any depth. Only a null, an
// unknown or an empty collection can have such a type. go-cty strips them in some
// conversions and not in others, so those values are left to it.
func (t *tools) hasOptionalAttrs(ty cty.Type) bool {
	return t.Build.Contains(ty, func(part cty.Type) bool { return part.IsObjectType() && len(part.OptionalAttributes()) > 0 })
}

// IsWhollyKnown is the cty.Value method, a few times faster on large values.
func IsWhollyKnown(v cty.Value) bool {
	if !kind.MayBeContainer(v.Type()) || !v.IsKnown() || v.IsNull() || marks.Without(v).LengthInt() == 0 {
		return v.IsKnown()
	}
	known, ok := attempt(func(c *tools) (cty.Value, bool) { return cty.BoolVal(c.Read.IsWhollyKnown(v)), true })
	if !ok {
		return v.IsWhollyKnown()
	}
	return kind.IsTrue(known)
}

// open returns an argument without its marks, which it collects, and whether it is
// known, not null, and of a type that is wanted.
func open(arg cty.Value, wanted func(cty.Type) bool, found *marks.Set) (cty.Value, bool) {
	v := found.Take(arg)
	return v, wanted(v.Type()) && v.IsKnown() && !v.IsNull()
}

// openOnly is open for the argument of a function that takes just one.
func openOnly(args []cty.Value, wanted func(cty.Type) bool, found *marks.Set) (cty.Value, bool) {
	if len(args) != 1 {
		return cty.NilVal, false
	}
	return open(args[0], wanted, found)
}

// noneMarked reports whether no argument is marked itself.
func noneMarked(args []cty.Value) bool { return !slices.ContainsFunc(args, cty.Value.IsMarked) }

func isString(ty cty.Type) bool  { return ty == cty.String }
func isNumber(ty cty.Type) bool  { return ty == cty.Number }
func isIndexed(ty cty.Type) bool { return ty.IsTupleType() || ty.IsListType() }
