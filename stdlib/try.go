package stdlib

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/customdecode"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/builtin"
)

// firstSuccess is the rule of try or can, which both look for the first argument that
// does not fail. HCL's try evaluates its arguments twice, so nested ones take twice as
// long at each level, and both are slow to see that a value is known.
type firstSuccess struct {
	name string
	// ifKnown gives the result if that argument is wholly known.
	ifKnown func(cty.Value) cty.Value
	// ifUnknown is the result if it is not, and ifNone the result if every argument
	// fails. Where one is cty.NilVal, the host's function is asked.
	ifUnknown, ifNone cty.Value
}

var (
	tryRule = firstSuccess{
		name:      "try",
		ifKnown:   func(v cty.Value) cty.Value { return v },
		ifUnknown: cty.DynamicVal,
	}
	canRule = firstSuccess{
		name:      "can",
		ifKnown:   func(cty.Value) cty.Value { return cty.True },
		ifUnknown: cty.UnknownVal(cty.Bool),
		ifNone:    cty.False,
	}
)

// speedUp is that of an accelerator.
func (rule firstSuccess) speedUp(host function.Function, _ string) (function.Function, error) {
	params := allParams(host)
	if len(params) != 1 || !params[0].Type.Equals(customdecode.ExpressionClosureType) {
		return function.Function{}, fmt.Errorf("the function is not the standard %s: expected one parameter, which takes an expression", rule.name)
	}
	fastest := rule.function(host)
	if _, differs := firstDifference(host, fastest); !differs {
		return fastest, nil
	}

	// Forks of HCL differ on what an unknown result keeps, so leave those to the host.
	rule.ifUnknown = cty.NilVal
	faster := rule.function(host)
	if args, differs := firstDifference(host, faster); differs {
		return function.Function{}, fmt.Errorf("the function is not the standard %s: it differs on %[1]s(%s)", rule.name, args)
	}
	return faster, nil
}

func (rule firstSuccess) function(host function.Function) function.Function {
	spec := &function.Spec{
		Description: host.Description(),
		Params:      host.Params(),
		VarParam:    host.VarParam(),
		Type:        function.StaticReturnType(cty.DynamicPseudoType),
		Impl:        func(args []cty.Value, _ cty.Type) (cty.Value, error) { return rule.call(host, args) },
	}
	// HCL never marks an expression, so go-cty need not walk it for marks to take off.
	if spec.VarParam != nil {
		spec.VarParam.AllowMarked = true
	} else {
		spec.Params[0].AllowMarked = true
	}
	return function.New(spec)
}

func (rule firstSuccess) call(host function.Function, args []cty.Value) (cty.Value, error) {
	outcomes := make([]outcome, 0, 4)
	result := rule.ifNone
	for _, arg := range args {
		v, diags := customdecode.ExpressionClosureFromVal(arg).Value()
		outcomes = append(outcomes, outcome{value: v, diags: diags})
		if diags.HasErrors() {
			continue
		}
		if builtin.IsWhollyKnown(v) {
			result = rule.ifKnown(v)
		} else {
			result = rule.ifUnknown
		}
		break
	}
	if result != cty.NilVal {
		return result, nil
	}

	// The host gets what the arguments gave, so that none is evaluated again.
	args = slices.Clone(args)
	for i, evaluated := range outcomes {
		closure := *customdecode.ExpressionClosureFromVal(args[i])
		evaluated.Expression = closure.Expression
		closure.Expression = &evaluated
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

// trySamples holds arguments for try, of which can takes the single ones.
var trySamples = []string{
	`1`, `""`, `null`, `{ a = [] }`, `marked`, `[marked]`, `unknown`, `both`, `[marked, unknown]`, `[unknown, 1][1]`,
	`nowhere`, `{}.a`, `[][0]`, `nothing()`, `1 + "a"`, `1, nowhere`, `nowhere, {}.a, [][0], nothing(), 1 + "a", null, 2`,
}

// firstDifference returns the first of trySamples on which two functions differ.
func firstDifference(host, faster function.Function) (sample string, found bool) {
	for _, sample := range trySamples {
		args := closures(sample)
		want, wantErr := host.Call(args)
		got, err := faster.Call(args)
		bothFail := err != nil && wantErr != nil
		sameValue := err == nil && wantErr == nil && want.RawEquals(got)
		if !bothFail && !sameValue {
			return sample, true
		}
	}
	return "", false
}

// closures returns the arguments that HCL would make of a sample.
func closures(sample string) (args []cty.Value) {
	type sampleMark struct{}
	ctx := &hcl.EvalContext{Variables: map[string]cty.Value{
		"unknown": cty.UnknownVal(cty.String),
		"marked":  cty.True.Mark(sampleMark{}),
		"both":    cty.DynamicVal.Mark(sampleMark{}),
	}}
	list, _ := hclsyntax.ParseExpression([]byte("["+sample+"]"), "sample", hcl.InitialPos) // every sample parses
	for _, expr := range list.(*hclsyntax.TupleConsExpr).Exprs {
		args = append(args, customdecode.ExpressionClosureVal(&customdecode.ExpressionClosure{Expression: expr, EvalContext: ctx}))
	}
	return args
}
