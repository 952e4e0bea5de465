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

// replacements maps each of our functions that can stand in for one of go-cty's
// to the name of that one.
var replacements = map[string]string{"mergeall": "merge", "jsondecode": "jsondecode"}

// isNew reports whether a function has a name that go-cty does not use.
func isNew(d function.Declaration) bool { return replacements[d.Name] != d.Name }

// Functions returns the eight new functions as ordinary cty functions:
// mergeall, mergejson, deepmerge, deepmergewith, mergeconflicts, flattenobjects,
// unflattenobjects and flatteneach. The caller owns the map.
func Functions() map[string]ctyfunction.Function {
	functions := map[string]ctyfunction.Function{}
	for _, d := range function.Declarations() {
		if isNew(d) {
			functions[d.Name] = d.Func
		}
	}
	return functions
}

// Register adds the functions that [Functions] names to ctx, in their
// HCL-bound form. It changes ctx.Functions, which it makes if it is nil.
func Register(ctx *hcl.EvalContext) {
	for _, d := range function.Declarations() {
		if isNew(d) {
			install(ctx, d.Name, d)
		}
	}
}

// ReplaceBuiltins sets merge to mergeall, and jsondecode to ours, both in their
// HCL-bound form. Configurations get faster without a change.
func ReplaceBuiltins(ctx *hcl.EvalContext) {
	for _, d := range function.Declarations() {
		if builtin, ok := replacements[d.Name]; ok {
			install(ctx, builtin, d)
		}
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

func install(ctx *hcl.EvalContext, name string, d function.Declaration) {
	if ctx.Functions == nil {
		ctx.Functions = map[string]ctyfunction.Function{}
	}
	ctx.Functions[name] = bind(d.Func, d.Call)
}
