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

// openIndex is open for a whole number, 0 or more. Releases of go-cty differ below 0.
func openIndex(arg cty.Value, found *marks.Set) (int, bool) {
	number, ok := open(arg, isNumber, found)
	if !ok {
		return 0, false
	}
	index, accuracy := number.AsBigFloat().Int64()
	return int(index), accuracy == big.Exact && 0 <= index && index <= math.MaxInt32
}

func element(args []cty.Value) (cty.Value, bool) {
	if len(args) != 2 {
		return cty.NilVal, false
	}
	var found marks.Set
	list, isList := open(args[0], isIndexed, &found)
	index, isIndex := openIndex(args[1], &found)
	if !isList || !isIndex || list.LengthInt() == 0 {
		return cty.NilVal, false
	}
	position := marks.Without(args[1])
	if index >= list.LengthInt() {
		position = cty.NumberIntVal(int64(index % list.LengthInt()))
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

// slice fetches only the elements that it returns.
func slice(args []cty.Value) (cty.Value, bool) {
	if len(args) != 3 {
		return cty.NilVal, false
	}
	var found marks.Set
	from, isList := open(args[0], isIndexed, &found)
	start, hasStart := openIndex(args[1], &found)
	end, hasEnd := openIndex(args[2], &found)
	if !isList || !hasStart || !hasEnd || start > end || end > from.LengthInt() {
		return cty.NilVal, false
	}
	elements := make([]cty.Value, end-start)
	for i := range elements {
		elements[i] = from.Index(cty.NumberIntVal(int64(start + i)))
	}
	if ty := from.Type(); ty.IsListType() {
		return found.Apply(build.List(ty.ElementType(), elements)), true
	}
	return found.Apply(cty.TupleVal(elements)), true
}

// setProduct gives go-cty's function lists in place of long tuples, since it takes
// quadratic time to find the type of their elements.
func setProduct(args []cty.Value) (cty.Value, bool) {
	if !slices.ContainsFunc(args, isLongTuple) {
		return cty.NilVal, false
	}
	lists := slices.Clone(args)
	for i, arg := range args {
		if !isLongTuple(arg) {
			continue
		}
		list, ok := toCollection(arg, cty.List(cty.DynamicPseudoType))
		if !ok {
			return cty.NilVal, false
		}
		lists[i] = list
	}
	product, err := stdlib.SetProductFunc.Call(lists)
	if err != nil {
		return cty.NilVal, false
	}
	// A product without elements takes its type from those of the tuples, which may be
	// more open than those of the lists.
	if bare := marks.Without(product); !bare.IsKnown() || bare.LengthInt() == 0 {
		return product, !slices.ContainsFunc(args, func(arg cty.Value) bool { return isLongTuple(arg) && arg.Type().HasDynamicTypes() })
	}
	return product, true
}

func isLongTuple(v cty.Value) bool { return v.Type().IsTupleType() && v.Type().Length() >= many }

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
