package stdlib

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	ctymerge "github.com/ctymerge/go-cty-merge/function"
)

// Bind returns the HCL-bound form of a function, for a host that keeps a table of
// its own and wants to pick, rename or namespace what goes into it.
func Bind(d ctymerge.Declaration) function.Function {
	return bind("", d.Func, func(args []cty.Value) (cty.Value, error) {
		result, err := d.Call(args)
		if err != nil {
			if argErr, ok := errors.AsType[function.ArgError](err); ok {
				// HCL points at the argument only if the error is an ArgError itself.
				err = argErr
			}
		}
		return result, err
	})
}

// bind returns a function with the parameters and descriptions of signature, which
// takes its arguments boxed and passes them to call. They reach it as they would
// have reached go-cty's Call: converted, but neither checked nor unmarked.
func bind(name string, signature function.Function, call func([]cty.Value) (cty.Value, error)) function.Function {
	spec := &function.Spec{
		Description: signature.Description(),
		Params:      signature.Params(),
		VarParam:    signature.VarParam(),
		Type:        function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(boxes []cty.Value, _ cty.Type) (cty.Value, error) {
			args := make([]cty.Value, len(boxes))
			for i := range boxes {
				args[i] = unbox(boxes[i])
			}
			return call(args)
		},
	}
	for i := range spec.Params {
		spec.Params[i] = boxed(name, spec.Params[i])
	}
	if spec.VarParam != nil {
		*spec.VarParam = boxed(name, *spec.VarParam)
	}
	return function.New(spec)
}

// lenient returns a parameter that go-cty neither checks nor unmarks.
func lenient(name, description string, ty cty.Type) function.Parameter {
	return function.Parameter{
		Name:             name,
		Description:      description,
		Type:             ty,
		AllowNull:        true,
		AllowUnknown:     true,
		AllowDynamicType: true,
		AllowMarked:      true,
	}
}
