package function

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/signature"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// spec declares one function, whose options are of type O. All its forms come from it.
type spec[O any] struct {
	name, description string
	params            []parameter
	rest              *parameter

	// readOptions reads the argument that has RoleOptions, if there is one.
	readOptions func(r option.Reader, v cty.Value, into *O)
	// run checks the options, hands out the arguments, and calls an engine.
	run func(a arguments, options *O) cty.Value
	// sourceKinds says what the arguments for rest may be, if they are sources.
	sourceKinds func(args []cty.Value) source.Kinds
	// keepsMapType reports whether merging maps of a type gives that type.
	keepsMapType func(cty.Type) bool

	// ordinary is the cty function for the zero Config.
	ordinary function.Function
}

type noOptions struct{}

func declare[O any](s spec[O]) *spec[O] {
	s.ordinary = s.newOrdinary(host{})
	return &s
}

func (s *spec[O]) newOrdinary(h host) function.Function {
	ordinary := &function.Spec{
		Description: s.description,
		Type:        func(args []cty.Value) (cty.Type, error) { return s.returnType(h, args) },
		Impl:        func(args []cty.Value, _ cty.Type) (cty.Value, error) { return s.callOrdinary(h, args) },
	}
	for _, p := range s.params {
		ordinary.Params = append(ordinary.Params, p.ordinary())
	}
	if s.rest != nil {
		ordinary.VarParam = new(s.rest.ordinary())
	}
	return function.New(ordinary)
}

func (s *spec[O]) declaration(h host) Declaration {
	ordinary := s.ordinary
	if h != (host{}) {
		ordinary = s.newOrdinary(h)
	}
	return Declaration{
		Name: s.name,
		Func: ordinary,
		Call: func(args []cty.Value) (cty.Value, error) { return s.callWith(h, nil, args) },
		CallStable: func(args []cty.Value) (cty.Value, error) {
			return h.run(func(c *call.Call) cty.Value {
				c.StableTypes = true
				return s.evaluate(arguments{c, args, h.kept}, nil)
			})
		},
		role: s.role,
	}
}

// call is a direct call. Unless options is nil, it takes the place of their argument.
func (s *spec[O]) call(options *O, args ...cty.Value) (cty.Value, error) {
	return s.callWith(host{}, options, args)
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

// callOrdinary fails with a function.ArgError, because HCL looks for exactly that type.
func (s *spec[O]) callOrdinary(h host, args []cty.Value) (cty.Value, error) {
	result, err := s.callWith(h, nil, args)
	return result, errors.Unwrap(err)
}

func (s *spec[O]) callWith(h host, options *O, args []cty.Value) (cty.Value, error) {
	return h.run(func(c *call.Call) cty.Value { return s.evaluate(arguments{c, args, h.kept}, options) })
}

// evaluate is where every form of the function arrives.
//
// The options and the pattern decide everything about a result. So their marks go on
// all of it, and if any part of them is unknown then so is the result.
func (s *spec[O]) evaluate(a arguments, given *O) cty.Value {
	a.checkCount(len(s.params), s.rest)

	var steering marks.Set
	allKnown := true
	options := given
	if options == nil {
		options = new(O)
	}
	// No argument after the first for rest can steer, and there may be thousands.
	for i := range min(len(a.values), len(s.params)+1) {
		role := s.role(i)
		if !role.Steers() {
			continue
		}
		if !a.Read.Inspect(a.use(i), &steering) {
			allKnown = false
		}
		a.At.Secret = steering.Any()
		// What is known of the options is read even so, to find a mistake at plan time.
		if role == RoleOptions && given == nil {
			s.readOptions(option.Reader{Call: a.Call}, a.values[i], options)
		}
	}
	if !allKnown {
		return s.unknownResult(a)
	}
	return steering.Apply(s.run(a, options))
}

// unknownResult returns the result of a call that an unknown value steers. Any part of
// any argument could reach it, so it has all their marks.
func (s *spec[O]) unknownResult(a arguments) cty.Value {
	if s.refusesSource(a.values) { // whatever the options turn out to be
		a.sources(s.sourceKinds(a.values), len(s.params)).All()
	}
	var reachable marks.Set
	for i := range a.values {
		a.Read.Inspect(a.use(i), &reachable)
	}
	return reachable.Apply(cty.DynamicVal)
}

func (s *spec[O]) role(index int) Role {
	if p := signature.At(s.params, s.rest, index); p != nil {
		return p.role
	}
	return RoleValue
}
