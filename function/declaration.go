package function

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Declaration is one function of this package, for hosts that look functions
// up by name or adapt them to an evaluator.
type Declaration struct {
	// Name is the name of the function in HCL.
	Name string
	// Func is the ordinary cty function, with its signature and descriptions.
	Func function.Function
	// Call does what Func.Call does, without go-cty's walk over the arguments.
	Call func(args []cty.Value) (cty.Value, error)
}

// Declarations returns all the functions of this package.
func Declarations() []Declaration {
	return []Declaration{
		mergeAll, mergeJSON, jsonDecode,
		deepMerge, deepMergeWith, mergeConflicts,
		flattenObjects, unflattenObjects, flattenEach,
	}
}

// spec is what a Declaration is made from.
type spec struct {
	name, description string
	params            []function.Parameter
	rest              *function.Parameter
	call              func(args []cty.Value) (cty.Value, error)
}

func declare(s spec) Declaration {
	f := function.New(&function.Spec{
		Description: s.description,
		Params:      s.params,
		VarParam:    s.rest,
		// The type takes as much work as the value, and would be done twice.
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return s.call(args) },
	})
	return Declaration{Name: s.name, Func: f, Call: func(args []cty.Value) (cty.Value, error) {
		if len(args) < len(s.params) || (s.rest == nil && len(args) > len(s.params)) {
			return f.Call(args) // for its error
		}
		return s.call(args)
	}}
}

// param returns a parameter that lets every value through. The engines handle
// nulls, unknowns and marks more exactly than go-cty can.
func param(name, description string) function.Parameter {
	return function.Parameter{
		Name:             name,
		Description:      description,
		Type:             cty.DynamicPseudoType,
		AllowNull:        true,
		AllowUnknown:     true,
		AllowDynamicType: true,
		AllowMarked:      true,
	}
}

var sourcesParam = param("sources", "Maps or objects, or lists of them nested to any depth. Nulls are skipped.")
