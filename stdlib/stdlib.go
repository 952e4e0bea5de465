// Package stdlib puts the functions of package function into programs that evaluate
// HCL, and speeds up the standard functions that those have already.
//
// [Register] and [Bind] give the HCL-bound form of a function, as do [Accelerate]
// and [ReplaceBuiltins]. It is many times faster than an ordinary cty function
// because go-cty does not walk its arguments, but works only when HCL's native or
// JSON syntax calls it. Hosts that call, wrap or inspect functions use [Functions].
package stdlib

import (
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty/function"

	ctymerge "github.com/ctymerge/go-cty-merge/function"
)

// added returns the functions whose names go-cty does not use. Our jsondecode takes
// more than go-cty's, so it never stands in for that unasked.
func added() []ctymerge.Declaration {
	return slices.DeleteFunc(ctymerge.Declarations(), func(d ctymerge.Declaration) bool { return d.Name == "jsondecode" })
}

// Functions returns every function of package function but jsondecode, by name, as
// ordinary cty functions. The caller owns the map.
func Functions() map[string]function.Function {
	functions := map[string]function.Function{}
	for _, d := range added() {
		functions[d.Name] = d.Func
	}
	return functions
}

// Register adds the functions that [Functions] names to ctx, in their HCL-bound form.
// It leaves alone a name that ctx or one of its parents already has. It changes
// ctx.Functions, which it makes if it is nil.
func Register(ctx *hcl.EvalContext) {
	if ctx.Functions == nil {
		ctx.Functions = map[string]function.Function{}
	}
	for _, d := range added() {
		if !hasFunction(ctx, d.Name) {
			ctx.Functions[d.Name] = Bind(d)
		}
	}
}

// hasFunction reports whether ctx or one of its parents has a function of some name.
func hasFunction(ctx *hcl.EvalContext, name string) bool {
	for ; ctx != nil; ctx = ctx.Parent() {
		if _, ok := ctx.Functions[name]; ok {
			return true
		}
	}
	return false
}

// standard returns the functions of builtins, accelerated.
var standard = sync.OnceValue(func() map[string]function.Function {
	table := Accelerate(builtins())
	for _, name := range []string{"length", "lookup", "tolist", "tomap", "toset"} {
		// These are our own, so they differ from the samples only if go-cty has changed.
		if faster, err := AccelerateAs(name, table[name]); err == nil {
			table[name] = faster
		}
	}
	return table
})

// NewEvalContext returns a context with the functions of [Register], try and can, and
// go-cty's standard functions under their Terraform names, accelerated. Where OpenTofu
// gives a name another meaning, it has that one. None reaches files or the network.
func NewEvalContext() *hcl.EvalContext {
	ctx := &hcl.EvalContext{Functions: maps.Clone(standard())}
	Register(ctx)
	return ctx
}
