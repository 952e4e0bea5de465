package builtin

import (
	"math"
	"math/big"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// lengthOfCollection is go-cty's length.
func lengthOfCollection(args []cty.Value) (cty.Value, bool) {
	if len(args) != 1 || args[0].IsNull() || (!args[0].Type().IsCollectionType() && !args[0].Type().IsTupleType()) {
		return cty.NilVal, false
	}
	return args[0].Length(), true
}

// lengthOfContainer is Terraform's, which also counts the attributes of an object.
func lengthOfContainer(args []cty.Value) (cty.Value, bool) {
	if len(args) != 1 || args[0].IsNull() || !args[0].Type().IsObjectType() {
		return lengthOfCollection(args)
	}
	var found marks.Set
	length := cty.NumberIntVal(int64(found.Take(args[0]).LengthInt()))
	return found.Apply(length), true
}

func element(args []cty.Value) (cty.Value, bool) {
	if len(args) != 2 {
		return cty.NilVal, false
	}
	var found marks.Set
	list, isList := open(args[0], isIndexed, &found)
	position, isNumber := open(args[1], func(ty cty.Type) bool { return ty == cty.Number }, &found)
	if !isList || !isNumber || list.LengthInt() == 0 {
		return cty.NilVal, false
	}
	index, accuracy := position.AsBigFloat().Int64()
	if accuracy != big.Exact || index < 0 || index > math.MaxInt32 { // releases of go-cty differ below 0
		return cty.NilVal, false
	}
	if length := int64(list.LengthInt()); index >= length {
		position = cty.NumberIntVal(index % length)
	}
	return found.Apply(list.Index(position)), true
}

func elementOfUnknown(args []cty.Value) (cty.Value, bool) {
	if len(args) != 2 || !noneMarked(args) || !args[0].Type().IsListType() {
		return cty.NilVal, false
	}
	return cty.UnknownVal(args[0].Type().ElementType()), true
}

func concat(args []cty.Value) (cty.Value, bool) {
	return attempt(func(c *tools) (cty.Value, bool) {
		var found marks.Set
		total, allLists := 0, true
		for _, arg := range args {
			list, ok := open(arg, isIndexed, &found)
			if !ok {
				return cty.NilVal, false
			}
			total, allLists = total+list.LengthInt(), allLists && list.Type().IsListType()
		}
		ty := cty.NilType
		if allLists { // lists of different types are converted to one
			ty = c.Build.Common(len(args), func(i int) cty.Type { return args[i].Type() })
			if ty == cty.NilType || c.hasOptionalAttrs(ty) {
				return cty.NilVal, false
			}
		}
		elements := make([]cty.Value, 0, total)
		for _, arg := range args {
			list := c.Read.Elements(marks.Without(arg))
			elements = list.AppendTo(elements)
		}
		if allLists {
			return found.Apply(build.List(ty.ElementType(), elements)), true
		}
		return found.Apply(cty.TupleVal(elements)), true
	})
}

// setProduct gives go-cty's function lists in place of long tuples of one type, since
// it takes quadratic time to find that type.
func setProduct(args []cty.Value) (cty.Value, bool) {
	var lists []cty.Value
	for i, arg := range args {
		if ty := arg.Type(); ty.IsTupleType() && ty.Length() >= many && ty.TupleElementType(0).IsPrimitiveType() &&
			!slices.ContainsFunc(ty.TupleElementTypes(), func(other cty.Type) bool { return other != ty.TupleElementType(0) }) {
			list, ok := toCollection(arg, cty.List(cty.DynamicPseudoType))
			if !ok {
				return cty.NilVal, false
			}
			if lists == nil {
				lists = slices.Clone(args)
			}
			lists[i] = list
		}
	}
	if lists == nil {
		return cty.NilVal, false
	}
	product, err := stdlib.SetProductFunc.Call(lists)
	return product, err == nil
}

func flatten(args []cty.Value) (cty.Value, bool) {
	if len(args) != 1 || !kind.IsList(args[0].Type()) || !args[0].IsKnown() || args[0].IsNull() {
		return cty.NilVal, false
	}
	return attempt(func(c *tools) (cty.Value, bool) {
		f := flattener{read: &c.Read}
		if f.add(args[0], 0); f.unknown {
			return f.marks.Apply(cty.DynamicVal), true
		}
		return f.marks.Apply(cty.TupleVal(f.leaves)), true
	})
}

type flattener struct {
	read    *walk.Reader
	leaves  []cty.Value
	marks   marks.Set
	unknown bool
}

func (f *flattener) add(v cty.Value, depth int) {
	budget.CheckDepth(depth)
	if v = f.marks.Take(v); !f.read.HasKnownElements(v) {
		f.unknown = true
		return
	}
	list := f.read.Elements(v)
	f.leaves = slices.Grow(f.leaves, list.Len())
	for i := range list.Len() {
		if element := list.At(i); kind.IsList(element.Type()) && !element.IsNull() {
			f.add(element, depth+1)
		} else {
			// go-cty takes a marked unknown of any type for a leaf, and so must we.
			f.leaves, f.unknown = append(f.leaves, element), f.unknown || element == cty.DynamicVal
		}
	}
}
