package builtin

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// signature is that of a host's function.
type signature struct {
	params []function.Parameter
	rest   *function.Parameter
}

// param returns nil if there are not so many parameters.
func (s signature) param(i int) *function.Parameter {
	if i < len(s.params) {
		return &s.params[i]
	}
	return s.rest
}

// either returns a shortcut that goes by what go-cty does with the arguments. It may
// pass them on to the function, or answer for it because one is unknown, or neither.
func (s signature) either(passedOn, unknown Shortcut) Shortcut {
	return func(args []cty.Value) (cty.Value, bool) {
		shortcut := passedOn
		for i, arg := range args {
			p := s.param(i)
			if p == nil || (!p.AllowNull && arg.IsNull()) || (!p.AllowDynamicType && arg.Type() == cty.DynamicPseudoType) {
				return cty.NilVal, false
			}
			if !p.AllowUnknown && !arg.IsKnown() {
				shortcut = unknown
			}
		}
		if len(args) < len(s.params) {
			return cty.NilVal, false
		}
		return shortcut(args)
	}
}

// convert returns the samples that fit the parameters, converted as HCL would.
func (s signature) convert(samples [][]cty.Value) [][]cty.Value {
	return slices.DeleteFunc(samples, func(args []cty.Value) bool {
		for i, arg := range args {
			if s.param(i) == nil {
				return true
			}
			var err error
			if args[i], err = Convert(arg, s.param(i).Type); err != nil {
				return true
			}
		}
		return false
	})
}
