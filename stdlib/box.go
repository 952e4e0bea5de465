package stdlib

import (
	"fmt"
	"reflect"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/customdecode"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/builtin"
)

// A box is a capsule around an argument. HCL hands the expression for a parameter of
// a box type to that type, which evaluates it. go-cty's walk for marks, most of the
// cost of a call, stops at a capsule.

// box is what the capsule holds.
type box cty.Value

// anyBox is the type of every boxed parameter that takes any value.
var anyBox = newBoxType(nil)

// boxed returns a parameter that takes what p does, in a box unless it is a primitive.
func boxed(functionName string, p function.Parameter) function.Parameter {
	ty := p.Type
	switch {
	case ty == cty.DynamicPseudoType:
		ty = anyBox
	case !ty.IsPrimitiveType():
		ty = newBoxType(converterFor(functionName, p))
	}
	return lenient(p.Name, p.Description, ty)
}

// argConverter turns the value of an argument into one of its parameter's type.
type argConverter func(v cty.Value, expr hcl.Expression, ctx *hcl.EvalContext) (cty.Value, *hcl.Diagnostic)

// converterFor returns the converter for a parameter. HCL does not convert an argument
// that a custom decoder evaluates, so the conversion and its diagnostic fall to us.
func converterFor(functionName string, p function.Parameter) argConverter {
	return func(v cty.Value, expr hcl.Expression, ctx *hcl.EvalContext) (cty.Value, *hcl.Diagnostic) {
		converted, err := builtin.Convert(v, p.Type)
		if err == nil {
			return converted, nil
		}
		return cty.DynamicVal, &hcl.Diagnostic{
			Severity:    hcl.DiagError,
			Summary:     "Invalid function argument",
			Detail:      fmt.Sprintf("Invalid value for %q parameter: %s.", p.Name, err),
			Subject:     expr.StartRange().Ptr(),
			Expression:  expr,
			EvalContext: ctx,
			Extra:       calledFunction(functionName),
		}
	}
}

func isBoxed(p function.Parameter) bool {
	return p.Type.IsCapsuleType() && p.Type.EncapsulatedType() == reflect.TypeFor[box]()
}

// newBoxType returns a box type whose arguments go through convert, unless it is nil.
func newBoxType(convert argConverter) (ty cty.Type) {
	evaluate := func(expr hcl.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
		// HCL makes a literal of each element of an argument that "..." expands. The box
		// can point into that literal, which saves an allocation.
		if literal, ok := expr.(*hclsyntax.LiteralValueExpr); ok && convert == nil {
			return cty.CapsuleVal(ty, (*box)(&literal.Val)), nil
		}
		v, diags := expr.Value(ctx)
		if convert != nil {
			var diag *hcl.Diagnostic
			v, diag = convert(v, expr, ctx)
			if diag != nil {
				diags = append(diags, diag)
			}
		}
		return cty.CapsuleVal(ty, (*box)(&v)), diags
	}
	var decode any = customdecode.CustomExpressionDecoderFunc(evaluate)
	ty = cty.CapsuleWithOps("HCL argument", reflect.TypeFor[box](), &cty.CapsuleOps{
		ExtensionData: func(key any) any {
			if key == customdecode.CustomExpressionDecoder {
				return decode
			}
			return nil
		},
	})
	return ty
}

// unbox returns what is in a box, and any other value as it is. A host that calls a
// bound function itself can get a null or an unknown past go-cty's check of the type.
func unbox(v cty.Value) cty.Value {
	if v.Type().IsCapsuleType() && !v.IsMarked() && v.IsKnown() && !v.IsNull() {
		if content, ok := v.EncapsulatedValue().(*box); ok {
			return cty.Value(*content)
		}
	}
	return v
}

// calledFunction is the hclsyntax.FunctionCallDiagExtra of a failed conversion.
type calledFunction string

func (name calledFunction) CalledFunctionName() string { return string(name) }
func (calledFunction) FunctionCallError() error        { return nil }
