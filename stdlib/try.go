package stdlib

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/customdecode"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/builtin"
)

// attempt is try or can. HCL's try evaluates its arguments twice, so nested ones take
// twice as long at each level, and both are slow to see that a value is known.
type attempt struct {
	// succeeded gives the result for the first argument that does not fail, if that
	// is wholly known.
	succeeded func(cty.Value) cty.Value
	// unknown is the result if it is not, and failed the result if there is none. Where
	// one is cty.NilVal, the host's function is asked.
	unknown, failed cty.Value
}

var attempts = map[string]attempt{
	"try": {succeeded: func(v cty.Value) cty.Value { return v }, unknown: cty.DynamicVal},
	"can": {succeeded: func(cty.Value) cty.Value { return cty.True }, unknown: cty.UnknownVal(cty.Bool), failed: cty.False},
}

// accelerate returns the host's function as it is unless it behaves like HCL's.
func (a attempt) accelerate(host function.Function) function.Function {
	params := allParams(host)
	if len(params) != 1 || !params[0].Type.Equals(customdecode.ExpressionClosureType) {
		return host
	}
	// Forks of HCL differ on what an unknown result keeps.
	for _, a.unknown = range []cty.Value{a.unknown, cty.NilVal} {
		if faster := a.function(host); agreeOnAttempts(host, faster) {
			return faster
		}
	}
	return host
}

func (a attempt) function(host function.Function) function.Function {
	return function.New(&function.Spec{
		Description: host.Description(),
		Params:      host.Params(),
		VarParam:    host.VarParam(),
		Type:        function.StaticReturnType(cty.DynamicPseudoType),
		Impl:        func(args []cty.Value, _ cty.Type) (cty.Value, error) { return a.call(host, args) },
	})
}

func (a attempt) call(host function.Function, args []cty.Value) (cty.Value, error) {
	outcomes, result := make([]outcome, 0, 4), a.failed
	for _, arg := range args {
		v, diags := customdecode.ExpressionClosureFromVal(arg).Value()
		outcomes = append(outcomes, outcome{value: v, diags: diags})
		if diags.HasErrors() {
			continue
		}
		if result = a.unknown; builtin.IsWhollyKnown(v) {
			result = a.succeeded(v)
		}
		break
	}
	if result != cty.NilVal {
		return result, nil
	}
	// The host gets what the arguments gave, so that none is evaluated again.
	args = slices.Clone(args)
	for i, o := range outcomes {
		closure := *customdecode.ExpressionClosureFromVal(args[i])
		o.Expression, closure.Expression = closure.Expression, &o
		args[i] = customdecode.ExpressionClosureVal(&closure)
	}
	return host.Call(args)
}

// outcome is an expression that has been evaluated.
type outcome struct {
	hcl.Expression
	value cty.Value
	diags hcl.Diagnostics
}

func (o *outcome) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) { return o.value, o.diags }

// attemptSamples returns arguments for try, of which can takes the single ones.
var attemptSamples = sync.OnceValue(func() (calls [][]cty.Value) {
	type sampleMark struct{}
	ctx := &hcl.EvalContext{Variables: map[string]cty.Value{
		"unknown": cty.UnknownVal(cty.String), "marked": cty.True.Mark(sampleMark{}), "both": cty.DynamicVal.Mark(sampleMark{}),
	}}
	for _, source := range []string{
		`[1]`, `[""]`, `[null]`, `[{ a = [] }]`, `[marked]`, `[[marked]]`, `[unknown]`, `[both]`, `[[marked, unknown]]`, `[[unknown, 1][1]]`,
		`[nowhere]`, `[{}.a]`, `[[][0]]`, `[nothing()]`, `[1 + "a"]`, `[1, nowhere]`, `[nowhere, {}.a, [][0], nothing(), 1 + "a", null, 2]`,
	} {
		list, _ := hclsyntax.ParseExpression([]byte(source), "sample", hcl.InitialPos)
		var args []cty.Value
		for _, expr := range list.(*hclsyntax.TupleConsExpr).Exprs {
			args = append(args, customdecode.ExpressionClosureVal(&customdecode.ExpressionClosure{Expression: expr, EvalContext: ctx}))
		}
		calls = append(calls, args)
	}
	return calls
})

func agreeOnAttempts(host, faster function.Function) bool {
	return !slices.ContainsFunc(attemptSamples(), func(args []cty.Value) bool {
		want, wantErr := host.Call(args)
		got, err := faster.Call(args)
		return (err == nil) != (wantErr == nil) || (err == nil && !want.RawEquals(got))
	})
}
