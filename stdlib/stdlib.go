// Package stdlib offers the functions of package function by name, ready for
// programs that evaluate HCL.
//
// [Register] and [ReplaceBuiltins] install them in their HCL-bound form, which
// is many times faster than an ordinary cty function because go-cty does not
// walk its arguments. That form works only when HCL's native or JSON syntax
// calls it. Hosts that call, wrap or inspect functions use [Functions] instead.
package stdlib

import (
	"github.com/hashicorp/hcl/v2"
	ctyfunction "github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function"
)

// replacements maps each of go-cty's functions that we can stand in for to the
// name of ours.
var replacements = map[string]string{"merge": "mergeall", "jsondecode": "jsondecode"}

// Functions returns the eight new functions as ordinary cty functions:
// mergeall, mergejson, deepmerge, deepmergewith, mergeconflicts, flattenobjects,
// unflattenobjects and flatteneach. The caller owns the map.
func Functions() map[string]ctyfunction.Function {
	functions := map[string]ctyfunction.Function{}
	for _, d := range function.Declarations() {
		if _, builtin := replacements[d.Name]; !builtin {
			functions[d.Name] = d.Func
		}
	}
	return functions
}

// Register adds the functions that [Functions] names to ctx, in their
// HCL-bound form. It changes ctx.Functions, which it makes if it is nil.
func Register(ctx *hcl.EvalContext) {
	for name := range Functions() {
		install(ctx, name, name)
	}
}

// ReplaceBuiltins sets merge to mergeall, and jsondecode to ours, both in their
// HCL-bound form. Configurations get faster without a change.
func ReplaceBuiltins(ctx *hcl.EvalContext) {
	for builtin, ours := range replacements {
		install(ctx, builtin, ours)
	}
}

// NewEvalContext returns a context with the functions of [Register] and
// [ReplaceBuiltins], try and can, and go-cty's standard functions under their
// Terraform names. Each name means what it means in OpenTofu. None reaches
// files or the network.
func NewEvalContext() *hcl.EvalContext {
	ctx := &hcl.EvalContext{Functions: builtins()}
	Register(ctx)
	ReplaceBuiltins(ctx)
	return ctx
}

func install(ctx *hcl.EvalContext, as, ours string) {
	if ctx.Functions == nil {
		ctx.Functions = map[string]ctyfunction.Function{}
	}
	for _, d := range function.Declarations() {
		if d.Name == ours {
			ctx.Functions[as] = bind(d.Func, d.Call)
		}
	}
}
