package stdlib

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// The functions in this file exist in go-cty too, but mean something else there
// than they do in Terraform and OpenTofu.

// anyValue is a parameter that go-cty neither checks nor unmarks.
func anyValue(name, description string) function.Parameter {
	return lenient(name, description, cty.DynamicPseudoType)
}

func notNull(b *cty.RefinementBuilder) *cty.RefinementBuilder { return b.NotNull() }

var lengthFunc = function.New(&function.Spec{
	Description:  "Returns the number of elements in a collection, attributes in an object, or characters in a string.",
	Params:       []function.Parameter{anyValue("value", "A collection, a tuple, an object or a string.")},
	Type:         function.StaticReturnType(cty.Number),
	RefineResult: notNull,
	Impl:         length,
})

func length(args []cty.Value, _ cty.Type) (cty.Value, error) {
	v, marks := args[0].Unmark()
	ty := v.Type()
	switch {
	case v.IsNull():
		return cty.NilVal, function.NewArgErrorf(0, "argument must not be null")
	case ty == cty.String:
		return stdlib.Strlen(args[0])
	case ty == cty.DynamicPseudoType:
		return cty.UnknownVal(cty.Number).WithMarks(marks), nil
	case ty.IsObjectType() || ty.IsTupleType():
		return cty.NumberIntVal(int64(v.LengthInt())).WithMarks(marks), nil
	case ty.IsCollectionType():
		return v.Length().WithMarks(marks), nil
	}
	return cty.NilVal, function.NewArgErrorf(0, "expected a collection, a tuple, an object or a string")
}

// toFunc is go-cty's conversion function, except that marks stay where they are.
func toFunc(want cty.Type) function.Function {
	plain := stdlib.MakeToFunc(want)
	return function.New(&function.Spec{
		Description: plain.Description(),
		Params:      []function.Parameter{anyValue("v", "The value to convert.")},
		Type:        function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if !args[0].ContainsMarked() {
				return plain.Call(args)
			}
			converted, err := convert.Convert(args[0], want)
			if err != nil {
				// go-cty's error could quote the value, so it is replaced.
				return cty.NilVal, function.NewArgErrorf(0, "cannot convert this sensitive value to %s",
					want.FriendlyNameForConstraint())
			}
			return converted, nil
		},
	})
}

var lookupFunc = function.New(&function.Spec{
	Description: "Returns the value under a key of a map or an object, or the default if there is no such key.",
	Params: []function.Parameter{
		anyValue("map", "A map or an object."),
		{
			Name:             "key",
			Description:      "The key to look up.",
			Type:             cty.String,
			AllowUnknown:     true,
			AllowDynamicType: true,
			AllowMarked:      true,
		},
	},
	VarParam: new(anyValue("default", "At most one value, which may be null. Without it, a missing key is an error.")),
	Type:     function.StaticReturnType(cty.DynamicPseudoType),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		v, err := lookup(args)
		if err != nil {
			return cty.NilVal, err
		}
		return v.WithSameMarks(args[0], args[1]), nil
	},
})

// lookup returns the result of lookupFunc, before the marks of the map and the key
// are put on it.
func lookup(args []cty.Value) (cty.Value, error) {
	if len(args) > 3 {
		return cty.NilVal, function.NewArgErrorf(3, "expected at most one default")
	}
	from, _ := args[0].Unmark()
	key, _ := args[1].Unmark()
	ty := from.Type()
	mayHaveKeys := ty.IsObjectType() || ty.IsMapType() || ty == cty.DynamicPseudoType
	if from.IsNull() || !mayHaveKeys {
		return cty.NilVal, function.NewArgErrorf(0, "expected a map or an object")
	}

	resultType := cty.DynamicPseudoType
	if ty.IsMapType() {
		resultType = ty.ElementType()
	}
	hasDefault := len(args) == 3
	var fallback cty.Value
	if hasDefault {
		fallback = args[2]
	}
	if hasDefault && ty.IsMapType() {
		converted, err := convert.Convert(fallback, resultType)
		if err != nil {
			return cty.NilVal, function.NewArgErrorf(2, "expected the type of the map's elements")
		}
		fallback = converted
	}

	switch {
	case ty.IsObjectType() && key.IsKnown():
		// The type of an object tells whether it has the key, even if the object is unknown.
		if ty.HasAttribute(key.AsString()) {
			return from.GetAttr(key.AsString()), nil
		}
	case !from.IsKnown() || !key.IsKnown():
		_, marks := cty.TupleVal(args).UnmarkDeep()
		return cty.UnknownVal(resultType).WithMarks(marks), nil
	case from.HasIndex(key).True():
		return from.Index(key), nil
	}

	// The key is certain to be missing.
	if !hasDefault {
		return cty.NilVal, function.NewArgErrorf(1, "there is no such key, and no default")
	}
	if !from.IsKnown() {
		_, marks := fallback.UnmarkDeep()
		return cty.UnknownVal(fallback.Type()).WithMarks(marks), nil
	}
	return fallback, nil
}

var replaceFunc = function.New(&function.Spec{
	Description:  "Replaces each match of a substring, or of a regular expression that is written between slashes.",
	Params:       stdlib.ReplaceFunc.Params(),
	Type:         function.StaticReturnType(cty.String),
	RefineResult: notNull,
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		find := args[1].AsString()
		isRegexp := len(find) > 1 && strings.HasPrefix(find, "/") && strings.HasSuffix(find, "/")
		if isRegexp {
			return stdlib.RegexReplace(args[0], cty.StringVal(find[1:len(find)-1]), args[2])
		}
		return stdlib.Replace(args[0], args[1], args[2])
	},
})
