package stdlib

import (
	"reflect"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/customdecode"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// boxType is the type of every parameter of an HCL-bound function. HCL hands
// such a parameter's expression to the type, which evaluates it into a capsule.
// go-cty's walk for marks, most of the cost of a call, stops at a capsule.
var boxType = newBoxType()

func newBoxType() cty.Type {
	var box cty.Type
	var decode customdecode.CustomExpressionDecoderFunc = func(expr hcl.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
		// "..." makes a literal of each element, which can serve as its own box.
		if literal, ok := expr.(*hclsyntax.LiteralValueExpr); ok {
			return cty.CapsuleVal(box, &literal.Val), nil
		}
		v, diags := expr.Value(ctx)
		return cty.CapsuleVal(box, &v), diags
	}
	box = cty.CapsuleWithOps("HCL argument", reflect.TypeFor[cty.Value](), &cty.CapsuleOps{
		ExtensionData: func(key any) any {
			if key == customdecode.CustomExpressionDecoder {
				return decode
			}
			return nil
		},
	})
	return box
}

// bind returns a function with the parameters and descriptions of signature,
// which takes its arguments boxed and passes them to call.
func bind(signature function.Function, call func([]cty.Value) (cty.Value, error)) function.Function {
	spec := &function.Spec{
		Description: signature.Description(),
		Params:      signature.Params(),
		VarParam:    signature.VarParam(),
		Type:        function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(boxes []cty.Value, _ cty.Type) (cty.Value, error) {
			args := make([]cty.Value, len(boxes))
			for i, box := range boxes {
				// A host that calls the function itself can get a null or an
				// unknown past go-cty's check of the type.
				if args[i] = box; box.Type() == boxType && box.IsKnown() && !box.IsNull() {
					args[i] = *box.EncapsulatedValue().(*cty.Value)
				}
			}
			return call(args)
		},
	}
	for i := range spec.Params {
		spec.Params[i].Type = boxType
	}
	if spec.VarParam != nil {
		spec.VarParam.Type = boxType
	}
	return function.New(spec)
}
