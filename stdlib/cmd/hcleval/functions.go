package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/hashicorp/go-cty-funcs/filesystem"
	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// extraFunctions returns what hcleval adds to those of package stdlib. As in
// Terraform, relative paths start at the working directory.
func extraFunctions() map[string]function.Function {
	return map[string]function.Function{
		"fileset": filesystem.MakeFileSetFunc("."),
		"file": ofString("path", cty.String, func(path string) (cty.Value, error) {
			text, err := readText(path)
			return cty.StringVal(string(text)), err
		}),
		"yamldecode": ofString("text", cty.DynamicPseudoType, decodeYAML),
		"sensitive": function.New(&function.Spec{
			Params: []function.Parameter{{
				Name: "value", Type: cty.DynamicPseudoType,
				AllowNull: true, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true,
			}},
			Type: function.StaticReturnType(cty.DynamicPseudoType),
			Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return args[0].Mark(sensitive), nil },
		}),
	}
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

// decodeYAML is the library's own function, with two changes. A file with
// nothing but comments is null, and aliases cannot unfold past the limits.
func decodeYAML(text string) (cty.Value, error) {
	v, err := yaml.Standard.Unmarshal([]byte(text), cty.DynamicPseudoType)
	switch {
	case err == nil:
	case strings.HasSuffix(err.Error(), "missing start of document"):
		return cty.NullVal(cty.DynamicPseudoType), nil
	case strings.HasSuffix(err.Error(), "cannot start any token"):
		return cty.NilVal, fmt.Errorf("%w, such as a tab in the indentation", err)
	default:
		return cty.NilVal, err
	}
	if err := walk(v, func(cty.Value) error { return nil }); err != nil {
		return cty.NilVal, fmt.Errorf("it %w", err)
	}
	// Only the implied type knows that a block scalar such as 12 is a string.
	ty, err := yaml.Standard.ImpliedType([]byte(text))
	if err != nil {
		return cty.NilVal, err
	}
	return convert.Convert(v, ty)
}

// readText returns a file as UTF-8, following its byte order mark if it has one.
func readText(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), content)
	if err != nil {
		return nil, fmt.Errorf("%s is not UTF-8 at line %d: save it as UTF-8", path, 1+bytes.Count(text, []byte("\n")))
	}
	return text, nil
}
