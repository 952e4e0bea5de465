package function

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// returnType gives as much of a type as is certain and cheap. go-cty asks for it
// before every call, so working out the result here would do the work twice.
func (s *spec[O]) returnType(h host, args []cty.Value) (cty.Type, error) {
	if ty := s.commonMapType(h, args); ty != cty.NilType {
		return ty, nil
	}
	// There is little work in a call that fails at once, or in which nothing is known,
	// which is how ReturnType asks.
	isCheap := s.refusesSource(args) || !slices.ContainsFunc(args, cty.Value.IsKnown)
	if !isCheap {
		return cty.DynamicPseudoType, nil
	}
	result, err := s.callOrdinary(h, args)
	return result.Type(), err
}

// refusesSource reports whether an argument cannot be a source, by its type alone.
func (s *spec[O]) refusesSource(args []cty.Value) bool {
	return s.sourceKinds != nil && slices.ContainsFunc(args[len(s.params):], s.sourceKinds(args).Refuse)
}

// commonMapType returns the exact map type that all the arguments and so the result
// have, or cty.NilType.
func (s *spec[O]) commonMapType(h host, args []cty.Value) (common cty.Type) {
	if s.keepsMapType == nil || len(args) == 0 || !s.keepsMapType(args[0].Type()) {
		return cty.NilType
	}
	fault.Catch(func() { // if the type is past the limits, the call will say so
		types := call.New(h.maxValues()).Build.Types
		if types.IsExact(args[0].Type()) {
			common = types.Common(len(args), func(i int) cty.Type { return args[i].Type() })
		}
	})
	return common
}

// always returns the sourceKinds of a function whose options have no say in them.
func always(kinds source.Kinds) func([]cty.Value) source.Kinds {
	return func([]cty.Value) source.Kinds { return kinds }
}
