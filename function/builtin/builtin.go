// Package builtin holds fast paths for the standard functions that hosts take from
// go-cty or Terraform. Hosts that evaluate HCL want stdlib.Accelerate, which is
// built on it. It is for evaluators that call functions themselves.
//
// A fast path only ever gives the very result of the standard function, marks and
// refinements included. It declines whatever else it is given, and never fails, so
// every error is the host's own.
package builtin

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// Shortcut returns what a call would, or false if the host's function must be
// called. As for that function, the arguments must have the types of the parameters.
type Shortcut func(args []cty.Value) (result cty.Value, ok bool)

// builtin is what is known of one standard function.
type builtin struct {
	// original is go-cty's function. It is zero if go-cty makes one for each host.
	original function.Function
	// dialects has a shortcut for each meaning that hosts give to the name, the
	// fastest first. A function without any gains from [Convert] alone.
	dialects []Shortcut
	// ofUnknown, if it is set, takes the commonest calls at plan time that go-cty
	// answers without the function. Falling back would double their time.
	ofUnknown Shortcut
	// samples returns the arguments of the calls that tell the meanings apart.
	samples func() [][]cty.Value
}

var builtins = map[string]builtin{
	"concat":     {stdlib.ConcatFunc, []Shortcut{concat}, nil, concatSamples},
	"contains":   {stdlib.ContainsFunc, []Shortcut{contains}, nil, containsSamples},
	"distinct":   {stdlib.DistinctFunc, []Shortcut{distinct}, nil, valueSamples},
	"element":    {stdlib.ElementFunc, []Shortcut{element}, elementOfUnknown, elementSamples},
	"flatten":    {stdlib.FlattenFunc, []Shortcut{flatten}, nil, valueSamples},
	"jsondecode": {stdlib.JSONDecodeFunc, []Shortcut{decodeJSON}, decodeUnknown, textSamples},
	"jsonencode": {stdlib.JSONEncodeFunc, []Shortcut{encodeJSON}, nil, valueSamples},
	"keys":       {stdlib.KeysFunc, []Shortcut{keys}, nil, valueSamples},
	"length":     {stdlib.LengthFunc, []Shortcut{lengthOfContainer, lengthOfCollection}, nil, valueSamples},
	"lookup":     {stdlib.LookupFunc, []Shortcut{lookupKey, lookupInKnown}, lookupInUnknown, lookupSamples},
	"merge":      {stdlib.MergeFunc, []Shortcut{mergeMaps}, nil, mergeSamples},
	"setproduct": {stdlib.SetProductFunc, []Shortcut{setProduct}, nil, setProductSamples},
	"slice":      {stdlib.SliceFunc, []Shortcut{slice}, nil, sliceSamples},
	"values":     {stdlib.ValuesFunc, []Shortcut{values}, nil, valueSamples},
	"zipmap":     {stdlib.ZipmapFunc, []Shortcut{zipmap}, nil, zipmapSamples},

	"tolist": {dialects: conversions(cty.List(cty.DynamicPseudoType)), samples: valueSamples},
	"tomap":  {dialects: conversions(cty.Map(cty.DynamicPseudoType)), samples: valueSamples},
	"toset":  {dialects: conversions(cty.Set(cty.DynamicPseudoType)), samples: valueSamples},

	"chunklist":       {original: stdlib.ChunklistFunc},
	"compact":         {original: stdlib.CompactFunc},
	"join":            {original: stdlib.JoinFunc},
	"setintersection": {original: stdlib.SetIntersectionFunc},
	"setsubtract":     {original: stdlib.SetSubtractFunc},
	"setunion":        {original: stdlib.SetUnionFunc},
	"sort":            {original: stdlib.SortFunc},
}

// Names returns the names that [For] takes, in order.
func Names() []string { return slices.Sorted(maps.Keys(builtins)) }

// Original returns go-cty's own function of a name, which a host can compare with
// == before it calls [For]. It returns false for a name that For does not take, and
// for tolist, tomap and toset, which go-cty makes anew for each host.
func Original(name string) (function.Function, bool) {
	original := builtins[name].original
	return original, original != function.Function{}
}

// For returns a shortcut for a host's function. By calling it, the host vouches that
// the function means what go-cty's or Terraform's function of that name means. A
// shortcut bypasses any rule that the host has added.
//
// For calls the function on a few dozen samples, to learn which of the two meanings
// it has. If it has neither, the error gives a call that shows it.
func For(name string, host function.Function) (Shortcut, error) {
	b, ok := builtins[name]
	switch {
	case !ok:
		return nil, fmt.Errorf("there is no fast path for a function named %q", name)
	case host == function.Function{}:
		return nil, errors.New("the function is the zero function.Function")
	case b.dialects == nil:
		return decline, nil
	}
	params := parameters{host.Params(), host.VarParam()}
	samples := params.fit(b.samples())

	var nearest trial
	for i, dialect := range b.dialects {
		tried := try(host, params.either(dialect, decline), samples)
		if tried.passed() {
			return params.either(dialect, b.unknownShortcut(host, params, samples)), nil
		}
		if i == 0 || tried.differences < nearest.differences {
			nearest = tried
		}
	}
	return nil, nearest.explain(name)
}

// unknownShortcut returns ofUnknown if it holds for the host's function.
func (b builtin) unknownShortcut(host function.Function, params parameters, samples [][]cty.Value) Shortcut {
	if b.ofUnknown != nil && try(host, params.either(decline, b.ofUnknown), samples).passed() {
		return b.ofUnknown
	}
	return decline
}

func decline([]cty.Value) (cty.Value, bool) { return cty.NilVal, false }
