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
	// Call does what Func.Call does, without go-cty's walk over the arguments. It
	// fails with an [*Error].
	Call func(args []cty.Value) (cty.Value, error)
	// CallStable is Call for a result that will be checked against the final one, as
	// Terraform checks a resource's arguments. Call keeps the keys of maps and lists
	// whose elements have no type yet, so it may give an object or a tuple that
	// later turns out to be a map or a list. CallStable gives an unknown there,
	// unless it merges maps that all have one such type, as go-cty's merge would.
	CallStable func(args []cty.Value) (cty.Value, error)

	role func(index int) Role
}

// Role says what the function does with the argument at an index. In a Declaration that
// a host has made itself, every argument has [RoleValue].
func (d Declaration) Role(index int) Role {
	if d.role == nil {
		return RoleValue
	}
	return d.role(index)
}

// Declarations returns all the functions of this package, with the zero [Config].
func Declarations() []Declaration { return Config{}.Declarations() }

// declared is a spec, whatever its options are.
type declared interface {
	declaration(host) Declaration
}

var all = []declared{
	mergeAll, mergeJSON, jsonDecode, yamlDocuments,
	deepMerge, deepMergeWith, mergeConflicts, mergeOrigins, deepDiff,
	deepSet, deepDefaults, deepCompact,
	flattenObjects, unflattenObjects, flattenEach,
}
