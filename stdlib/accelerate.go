package stdlib

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ctymerge/go-cty-merge/function/builtin"
)

// Accelerate returns a copy of a host's function table in which go-cty's and HCL's own
// functions are faster, under whatever names the table has them. They are try, can, and
// those of [builtin.Names] that have a [builtin.Original].
//
// Each gives the value, type, marks and refinements of the function that it replaces,
// and fails exactly when that does, with its message: it takes a fast path where it
// can, and calls that function for everything else.
//
// A function is replaced only if it is == to the original, and no other is ever called.
// So call Accelerate before WithNewDescriptions, which makes a new function, and use
// [AccelerateAs] for a function of your own. After its first call, Accelerate costs
// about as much as copying the table, so a host may call it for every scope.
//
// Only HCL can call the new functions, so keep the given table for exporting
// signatures. Accelerating a table twice is harmless.
func Accelerate(table map[string]function.Function) map[string]function.Function {
	if table == nil {
		return map[string]function.Function{}
	}
	faster := maps.Clone(table)
	addReplacements(faster, table)
	return faster
}

// AccelerateAs returns a faster form of a host's own function, such as its lookup, a
// result of MakeToFunc, or a standard function that it has wrapped. name is try, can or
// one of [builtin.Names].
//
// The host vouches that f means what go-cty's or Terraform's function of that name
// means. Most calls never reach f, so any rule of its own would be bypassed.
//
// AccelerateAs calls f on a few dozen samples, to learn which of the two meanings it
// has. If it has neither, the error gives a call that shows it. The samples can take
// a millisecond, so keep the result for every table that needs it.
func AccelerateAs(name string, f function.Function) (function.Function, error) {
	a := byName[name]
	switch {
	case a == nil:
		names := slices.Sorted(maps.Keys(byName))
		return function.Function{}, fmt.Errorf("there is no fast path for a function named %q: expected one of %s", name, strings.Join(names, ", "))
	case f == function.Function{}:
		return function.Function{}, errors.New("the function is the zero function.Function")
	case slices.ContainsFunc(allParams(f), isBoxed): // it is accelerated already
		return f, nil
	}
	return a.speedUp(f, name)
}

// ReplaceBuiltins does to the functions that ctx can reach what [Accelerate] does to
// a table. If there is no merge or jsondecode among them, it takes go-cty's.
//
// It gives ctx a table of its own, so the one that it had, and those of its parents,
// stay as they were.
func ReplaceBuiltins(ctx *hcl.EvalContext) {
	own := map[string]function.Function{}
	maps.Copy(own, ctx.Functions)
	addReplacements(own, reachable(ctx))
	ctx.Functions = own
}

// addReplacements gives a table the faster form of each original among some functions.
func addReplacements(table, functions map[string]function.Function) {
	for name, f := range functions {
		if a := byOriginal[f]; a != nil {
			table[name] = a.replacement(name)
		}
	}
}

// reachable returns the function that HCL would call by each name, with go-cty's merge
// and jsondecode beneath them all.
func reachable(ctx *hcl.EvalContext) map[string]function.Function {
	if ctx == nil {
		return map[string]function.Function{"merge": stdlib.MergeFunc, "jsondecode": stdlib.JSONDecodeFunc}
	}
	functions := reachable(ctx.Parent())
	maps.Copy(functions, ctx.Functions)
	return functions
}

// accelerator speeds up the functions that have one standard meaning.
type accelerator struct {
	// original is go-cty's or HCL's function, or zero if each host makes its own.
	original function.Function
	// speedUp returns the faster form of a function, which HCL will call by the given
	// name. It fails if a sample shows that the function means something else.
	speedUp func(host function.Function, calledAs string) (function.Function, error)
	// replacements holds the faster form of original for each name that it has had.
	replacements sync.Map
}

// byName and byOriginal find the same accelerators.
var byName, byOriginal = accelerators()

func accelerators() (map[string]*accelerator, map[function.Function]*accelerator) {
	// These two take expressions, so they cannot be rows of a package without HCL.
	named := map[string]*accelerator{
		"try": {original: tryfunc.TryFunc, speedUp: tryRule.speedUp},
		"can": {original: tryfunc.CanFunc, speedUp: canRule.speedUp},
	}
	for _, name := range builtin.Names() {
		original, _ := builtin.Original(name)
		named[name] = &accelerator{original: original, speedUp: withShortcut(name)}
	}
	originals := map[function.Function]*accelerator{}
	for _, a := range named {
		if a.original != (function.Function{}) {
			originals[a.original] = a
		}
	}
	return named, originals
}

// replacement returns the faster form of the original function. There is one for each
// name, because a diagnostic says by which name a function was called.
func (a *accelerator) replacement(name string) function.Function {
	if made, ok := a.replacements.Load(name); ok {
		return made.(function.Function)
	}
	faster, err := a.speedUp(a.original, name)
	if err != nil { // a future go-cty or HCL has changed what it means
		faster = a.original
	}
	a.replacements.Store(name, faster)
	return faster
}

// withShortcut returns the speedUp for one of the names of package builtin.
func withShortcut(name string) func(function.Function, string) (function.Function, error) {
	return func(host function.Function, calledAs string) (function.Function, error) {
		if slices.ContainsFunc(allParams(host), func(p function.Parameter) bool { return p.Type.IsCapsuleType() }) {
			return function.Function{}, fmt.Errorf("the function is not the standard %s: a parameter has a capsule type", name)
		}
		shortcut, err := builtin.For(name, host)
		if err != nil {
			return function.Function{}, err
		}
		return bind(calledAs, host, func(args []cty.Value) (cty.Value, error) {
			if result, ok := shortcut(args); ok {
				return result, nil
			}
			return host.Call(args)
		}), nil
	}
}

func allParams(f function.Function) []function.Parameter {
	if rest := f.VarParam(); rest != nil {
		return append(f.Params(), *rest)
	}
	return f.Params()
}
