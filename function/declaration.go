package function

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// Declaration is one function of this package, for hosts that look functions
// up by name or adapt them to an evaluator.
type Declaration struct {
	// Name is the name of the function in HCL.
	Name string
	// Func is the ordinary cty function, with its signature and descriptions.
	Func function.Function
	// Call does what Func.Call does, without go-cty's walk over the arguments. It
	// fails with an [*Error].
	Call func(args []cty.Value) (cty.Value, error)
	// CallStable is Call for a result that will be checked against the final one, as
	// Terraform checks a resource's arguments. Call keeps the keys of maps and lists
	// whose elements have no type yet, so it may give an object or a tuple that
	// later turns out to be a map or a list. CallStable gives an unknown there,
	// unless it merges maps that all have one such type, as go-cty's merge would.
	CallStable func(args []cty.Value) (cty.Value, error)
}

// Declarations returns all the functions of this package.
func Declarations() []Declaration {
	declarations := make([]Declaration, len(all))
	for i, s := range all {
		declarations[i] = s.declaration()
	}
	return declarations
}

// declared is a spec, whatever its options are.
type declared interface {
	declaration() Declaration
	evaluate(arguments) cty.Value
}

var all = []declared{
	mergeAll, mergeJSON, jsonDecode, yamlDocuments,
	deepMerge, deepMergeWith, mergeConflicts, mergeOrigins, deepDefaults, deepCompact,
	flattenObjects, unflattenObjects, flattenEach,
}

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

// returnType gives as much of a type as is certain and cheap. go-cty asks for it
// before every call, so working out the result here would do the work twice.
func (s *spec[O]) returnType(args []cty.Value) (cty.Type, error) {
	if ty := s.commonMapType(args); ty != cty.NilType {
		return ty, nil
	}
	// There is little work in a call that fails at once, or in which nothing is known,
	// which is how ReturnType asks.
	if !s.refusesSource(args) && slices.ContainsFunc(args, cty.Value.IsKnown) {
		return cty.DynamicPseudoType, nil
	}
	result, err := s.callOrdinary(args)
	return result.Type(), err
}

func (s *spec[O]) refusesSource(args []cty.Value) bool {
	return s.sources != nil && slices.ContainsFunc(args[len(s.params):], s.sources(args).Refuse)
}

// commonMapType returns the exact map type that all the arguments and so the result
// have, or cty.NilType.
func (s *spec[O]) commonMapType(args []cty.Value) (common cty.Type) {
	if s.keepsMaps == nil || len(args) == 0 || !s.keepsMaps(args[0].Type()) {
		return cty.NilType
	}
	fault.Catch(func() { // if the type is past the limits, the call will say so
		types := call.New(budget.MaxValues).Build.Types
		if types.IsExact(args[0].Type()) {
			common = types.Common(len(args), func(i int) cty.Type { return args[i].Type() })
		}
	})
	return common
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

// always is the sources of a function whose options have no say in that.
func always(kinds source.Kinds) func([]cty.Value) source.Kinds {
	return func([]cty.Value) source.Kinds { return kinds }
}
