package stdlib

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/builtin"
)

// coalesceFunc is OpenTofu's coalesce. Unlike go-cty's, it passes over "".
var coalesceFunc = function.New(&function.Spec{
	Description: "Returns the first argument that is neither null nor an empty string.",
	// Being null or empty decides the result, so go-cty must put every mark on that.
	VarParam: &function.Parameter{
		Name: "vals", Description: "The values to choose from.", Type: cty.DynamicPseudoType,
		AllowNull: true, AllowUnknown: true, AllowDynamicType: true,
	},
	Type:         commonType,
	RefineResult: notNull,
	Impl: func(args []cty.Value, ty cty.Type) (cty.Value, error) {
		for _, arg := range args {
			v, err := builtin.Convert(arg, ty)
			switch {
			case err != nil:
				// OpenTofu and Terraform pass over an argument that does not convert to
				// the common type, and configurations must mean here what they do there.
			case !v.IsKnown():
				return cty.UnknownVal(ty), nil
			case !v.IsNull() && !v.RawEquals(cty.StringVal("")):
				return v, nil
			}
		}
		return cty.NilVal, errors.New("every argument is null or an empty string")
	},
})

// commonType returns the type that go-cty would convert all the arguments to.
func commonType(args []cty.Value) (cty.Type, error) {
	types := make([]cty.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type()
	}
	// Where tuples become a list, go-cty compares each element's type with every other's.
	// Only which types there are can matter then, so it is asked about each just once.
	if tuplesMustBecomeAList(types) {
		if ty, _ := convert.UnifyUnsafe(withOneShortTuple(types)); ty.IsListType() {
			return ty, nil
		}
	}
	ty, _ := convert.UnifyUnsafe(types)
	if ty == cty.NilType {
		return cty.NilType, errors.New("all arguments must have the same type")
	}
	return ty, nil
}

// tuplesMustBecomeAList reports whether a tuple among some types meets a list, or a
// tuple of another length.
func tuplesMustBecomeAList(types []cty.Type) bool {
	first := slices.IndexFunc(types, cty.Type.IsTupleType)
	return first >= 0 && slices.ContainsFunc(types, func(ty cty.Type) bool {
		return ty.IsListType() || (ty.IsTupleType() && ty.Length() != types[first].Length())
	})
}

// withOneShortTuple returns the types with their tuples joined into one, which has each
// type of element once. An empty tuple beside it keeps the result from being that tuple.
func withOneShortTuple(types []cty.Type) (short []cty.Type) {
	var elements []cty.Type
	for _, ty := range types {
		if !ty.IsTupleType() {
			short = append(short, ty)
			continue
		}
		for _, element := range ty.TupleElementTypes() {
			if !slices.ContainsFunc(elements, element.Equals) {
				elements = append(elements, element)
			}
		}
	}
	return append(short, cty.Tuple(elements), cty.EmptyTuple)
}
