package main

import (
	"crypto/sha256"
	"fmt"
	"maps"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	ctymerge "github.com/ctymerge/go-cty-merge/function"
	"github.com/ctymerge/go-cty-merge/stdlib"
)

// newFunctions returns the functions of package stdlib, and those that hcleval adds.
// As in Terraform, relative paths start at the working directory.
func newFunctions(markSensitive func(cty.Value) cty.Value) map[string]function.Function {
	functions := stdlib.NewEvalContext().Functions
	for _, d := range ctymerge.Declarations() {
		// Our jsondecode replaces go-cty's because its errors give the line.
		if d.Name == "jsondecode" {
			functions[d.Name] = stdlib.Bind(d)
		}
	}
	maps.Copy(functions, map[string]function.Function{
		"fileset":    fileSetFunc,
		"yamlencode": yamlEncodeFunc,
		"sha256": ofString("text", cty.String, func(text string) (cty.Value, error) {
			return cty.StringVal(fmt.Sprintf("%x", sha256.Sum256([]byte(text)))), nil
		}),
		"file": ofString("path", cty.String, func(path string) (cty.Value, error) {
			text, err := readText(path)
			return cty.StringVal(string(text)), err
		}),
		"yamldecode": ofString("text", cty.DynamicPseudoType, decodeYAML),
		"sensitive":  sensitiveFunc(markSensitive),
	})
	return functions
}

func sensitiveFunc(markSensitive func(cty.Value) cty.Value) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{
			Name: "value", Type: cty.DynamicPseudoType,
			AllowNull: true, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true,
		}},
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return markSensitive(args[0]), nil },
	})
}

// ofString returns a function of one string.
func ofString(param string, result cty.Type, impl func(string) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Name: param, Type: cty.String}},
		Type:   function.StaticReturnType(result),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			v, err := impl(args[0].AsString())
			if err != nil {
				return cty.NilVal, function.NewArgError(0, err)
			}
			return v, nil
		},
	})
}
