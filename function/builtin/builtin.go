// Package builtin holds fast paths for the standard functions that hosts take from
// go-cty or Terraform. Hosts that evaluate HCL want stdlib.Accelerate, which is
// built on it. It is for evaluators that call functions themselves.
//
// A fast path only ever gives the very result of the host's function, marks and
// refinements included. It declines whatever else it is given, and never fails, so
// every error is the host's own.
package builtin

import (
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/jsonvalue"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// Shortcut returns what a call would, or false if the host's function must be
// called. As for that function, the arguments must have the types of the parameters.
type Shortcut func(args []cty.Value) (result cty.Value, ok bool)

// builtin is what is known of one standard function.
type builtin struct {
	// dialects has a shortcut for each meaning that hosts give to the name, the
	// fastest first.
	dialects []Shortcut
	// samples returns the arguments of the calls that tell the meanings apart.
	samples func() [][]cty.Value
}

// ofUnknown holds shortcuts for the commonest calls at plan time that go-cty answers
// without the function. They are so quick that falling back would double their time.
var ofUnknown = map[string]Shortcut{"jsondecode": decodeUnknown, "lookup": lookupInUnknown, "element": elementOfUnknown}

var builtins = map[string]builtin{
	"merge":      {[]Shortcut{mergeMaps}, mergeSamples},
	"jsondecode": {[]Shortcut{decodeJSON}, textSamples},
	"jsonencode": {[]Shortcut{encodeJSON}, valueSamples},
	"length":     {[]Shortcut{lengthOfContainer, lengthOfCollection}, valueSamples},
	"lookup":     {[]Shortcut{lookupKey, lookupInKnown}, lookupSamples},
	"element":    {[]Shortcut{element}, elementSamples},
	"keys":       {[]Shortcut{keys}, valueSamples},
	"values":     {[]Shortcut{values}, valueSamples},
	"contains":   {[]Shortcut{contains}, containsSamples},
	"concat":     {[]Shortcut{concat}, concatSamples},
	"flatten":    {[]Shortcut{flatten}, valueSamples},
	"distinct":   {[]Shortcut{distinct}, valueSamples},
	"zipmap":     {[]Shortcut{zipmap}, zipmapSamples},
	"setproduct": {[]Shortcut{setProduct}, setProductSamples},
	"tolist":     {conversions(cty.List(cty.DynamicPseudoType)), valueSamples},
	"toset":      {conversions(cty.Set(cty.DynamicPseudoType)), valueSamples},
	"tomap":      {conversions(cty.Map(cty.DynamicPseudoType)), valueSamples},
}

// Names returns the names of the functions that can have a shortcut, in order.
func Names() []string { return slices.Sorted(maps.Keys(builtins)) }

// For returns a shortcut for the host's function of some name, or nil if there is
// none.
//
// It calls the function on a few dozen samples to learn which meaning the name has
// there. They cover each kind of value that the shortcut would take, so a function
// that refuses or treats differently any of those kinds gets no shortcut.
func For(name string, host function.Function) Shortcut {
	b, ok := builtins[name]
	if !ok {
		return nil
	}
	s := signature{host.Params(), host.VarParam()}
	samples := s.convert(b.samples())
	at := slices.IndexFunc(b.dialects, func(dialect Shortcut) bool { return agrees(host, s.either(dialect, decline), samples) })
	if at < 0 {
		return nil
	}
	if otherwise, ok := ofUnknown[name]; ok && agrees(host, s.either(decline, otherwise), samples) {
		return s.either(b.dialects[at], otherwise)
	}
	return s.either(b.dialects[at], decline)
}

func decline([]cty.Value) (cty.Value, bool) { return cty.NilVal, false }

// agrees reports whether a shortcut takes some of the samples, and gives what the
// host's function does for each of those.
func agrees(host function.Function, shortcut Shortcut, samples [][]cty.Value) (agrees bool) {
	for _, args := range samples {
		if got, ok := shortcut(args); ok {
			if want, err := host.Call(args); err != nil || !want.RawEquals(got) {
				return false
			}
			agrees = true
		}
	}
	return agrees
}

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
func isIndexed(ty cty.Type) bool { return ty.IsTupleType() || ty.IsListType() }
