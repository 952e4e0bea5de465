package builtin

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/signature"
)

// parameters are those of a host's function.
type parameters struct {
	fixed []function.Parameter
	rest  *function.Parameter
}

// either returns a shortcut that goes by what go-cty does with the arguments. It may
// pass them on to the function, or answer for it because one is unknown, or neither.
func (p parameters) either(passedOn, unknown Shortcut) Shortcut {
	return func(args []cty.Value) (cty.Value, bool) {
		if len(args) < len(p.fixed) {
			return cty.NilVal, false
		}
		shortcut := passedOn
		for i, arg := range args {
			param := signature.At(p.fixed, p.rest, i)
			switch {
			case param == nil:
				return cty.NilVal, false
			case arg.IsNull() && !param.AllowNull:
				return cty.NilVal, false
			case arg.Type() == cty.DynamicPseudoType && !param.AllowDynamicType:
				return cty.NilVal, false
			case !arg.IsKnown() && !param.AllowUnknown:
				shortcut = unknown
			}
		}
		return shortcut(args)
	}
}

// fit returns the samples that fit the parameters, converted as HCL would.
func (p parameters) fit(samples [][]cty.Value) [][]cty.Value {
	return slices.DeleteFunc(samples, func(args []cty.Value) bool { return !p.convert(args) })
}

// convert gives each argument the type of its parameter, or returns false.
func (p parameters) convert(args []cty.Value) bool {
	for i, arg := range args {
		param := signature.At(p.fixed, p.rest, i)
		if param == nil {
			return false
		}
		converted, err := Convert(arg, param.Type)
		if err != nil {
			return false
		}
		args[i] = converted
	}
	return true
}
