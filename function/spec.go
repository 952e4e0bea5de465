package function

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// spec declares one function, whose options are of type O. All its forms come from it.
type spec[O any] struct {
	name, description string
	params            []function.Parameter
	rest              *function.Parameter

	// readOptions reads the argument of the parameter "options", if there is one.
	readOptions func(r option.Reader, v cty.Value, into *O)
	// run checks the options, hands out the arguments, and calls an engine.
	run func(a arguments, options *O) cty.Value
	// sources says what the arguments for rest may be, if they are sources.
	sources func(args []cty.Value) source.Kinds
	// keepsMaps says which map types the result has if all the sources have.
	keepsMaps func(cty.Type) bool

	ordinary function.Function
}

type noOptions struct{}

// Parameters of these names steer a call, rather than being its input.
const (
	optionsName = "options"
	patternName = "pattern"
)

func declare[O any](s spec[O]) *spec[O] {
	s.ordinary = function.New(&function.Spec{
		Description: s.description,
		Params:      s.params,
		VarParam:    s.rest,
		Type:        s.returnType,
		Impl:        func(args []cty.Value, _ cty.Type) (cty.Value, error) { return s.callOrdinary(args) },
	})
	return &s
}

func (s *spec[O]) declaration() Declaration {
	return Declaration{
		Name: s.name,
		Func: s.ordinary,
		Call: func(args []cty.Value) (cty.Value, error) { return s.call(nil, args...) },
		CallStable: func(args []cty.Value) (cty.Value, error) {
			return run(budget.MaxValues, func(c *call.Call) cty.Value {
				c.StableTypes = true
				return s.evaluate(arguments{c, args})
			})
		},
	}
}

// call is the one way in. Unless options is nil, it takes the place of their argument.
func (s *spec[O]) call(options *O, args ...cty.Value) (cty.Value, error) {
	return run(budget.MaxValues, func(c *call.Call) cty.Value { return s.engine(arguments{c, args}, options) })
}

// callWithOptional is call for options that come last, and may be left out.
func (s *spec[O]) callWithOptional(options []O, args ...cty.Value) (cty.Value, error) {
	if len(options) == 0 {
		return s.call(nil, args...)
	}
	// A null stands where HCL has each, so that too many are the same error.
	for range options {
		args = append(args, cty.NullVal(cty.DynamicPseudoType))
	}
	return s.call(&options[0], args...)
}

// evaluate is call with tools that the caller has set up.
func (s *spec[O]) evaluate(a arguments) cty.Value { return s.engine(a, nil) }

func (s *spec[O]) callOrdinary(args []cty.Value) (cty.Value, error) {
	result, err := s.call(nil, args...)
	return result, errors.Unwrap(err)
}

// engine reads what steers the call, and runs it. That decides everything, so its
// marks go on the whole result, and if any of it is unknown then so is the result.
func (s *spec[O]) engine(a arguments, options *O) cty.Value {
	a.checkCount(len(s.params), s.rest)
	var steering marks.Set
	known := true
	for i := 0; s.readOptions != nil && i < len(a.values) && i <= len(s.params); i++ {
		name := s.parameter(i).Name
		if name == optionsName || name == patternName {
			known = a.Read.Inspect(a.use(i), &steering) && known
			a.At.Secret = steering.Any()
		}
		if name == optionsName && options == nil {
			options = new(O)
			s.readOptions(option.Reader{Call: a.Call}, a.use(i), options)
		}
	}
	if !known {
		if s.refusesSource(a.values) { // whatever the options are
			a.sources(s.sources(a.values), len(s.params)).All()
		}
		for i := range a.values {
			a.Read.Inspect(a.use(i), &steering)
		}
		return steering.Apply(cty.DynamicVal)
	}
	if options == nil {
		options = new(O)
	}
	return steering.Apply(s.run(a, options))
}

func (s *spec[O]) parameter(i int) *function.Parameter {
	if i < len(s.params) {
		return &s.params[i]
	}
	return s.rest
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
