package builtin

import (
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
	if len(args) != 1 || args[0].IsNull() {
		return cty.NilVal, false
	}
	if ty := args[0].Type(); !ty.IsCollectionType() && !ty.IsTupleType() {
		return cty.NilVal, false
	}
	return args[0].Length(), true
}

// lengthOfContainer is Terraform's length, which also counts the attributes of an object.
func lengthOfContainer(args []cty.Value) (cty.Value, bool) {
	if len(args) != 1 || args[0].IsNull() || !args[0].Type().IsObjectType() {
		return lengthOfCollection(args)
	}
	var found marks.Set
	object := found.Take(args[0])
	length := cty.NumberIntVal(int64(object.LengthInt()))
	return found.Apply(length), true
}

func element(args []cty.Value) (cty.Value, bool) {
	if len(args) != 2 {
		return cty.NilVal, false
	}
	var found marks.Set
	list, isList := openArg(args[0], isIndexed, &found)
	index, isIndex := openIndex(args[1], &found)
	if !isList || !isIndex || list.LengthInt() == 0 {
		return cty.NilVal, false
	}
	position := marks.Without(args[1])
	if index >= list.LengthInt() {
		position = walk.Index(index % list.LengthInt())
	}
	return found.Apply(list.Index(position)), true
}

// elementOfUnknown is element when the list or the index is unknown.
func elementOfUnknown(args []cty.Value) (cty.Value, bool) {
	if len(args) != 2 || !noneMarked(args) || !args[0].Type().IsListType() {
		return cty.NilVal, false
	}
	return cty.UnknownVal(args[0].Type().ElementType()), true
}

func concat(args []cty.Value) (cty.Value, bool) {
	return withTools(func(t *tools) (cty.Value, bool) {
		var found marks.Set
		total := 0
		allLists := true
		for _, arg := range args {
			list, ok := openArg(arg, isIndexed, &found)
			if !ok {
				return cty.NilVal, false
			}
			total += list.LengthInt()
			allLists = allLists && list.Type().IsListType()
		}
		ty := cty.NilType
		if allLists {
			// go-cty converts lists of different types to one type, which is left to it.
			ty = t.Build.Common(len(args), func(i int) cty.Type { return args[i].Type() })
			if ty == cty.NilType || t.hasOptionalAttrs(ty) {
				return cty.NilVal, false
			}
		}
		elements := make([]cty.Value, 0, total)
		for _, arg := range args {
			list := t.Read.Elements(marks.Without(arg))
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
	from, isList := openArg(args[0], isIndexed, &found)
	start, hasStart := openIndex(args[1], &found)
	end, hasEnd := openIndex(args[2], &found)
	if !isList || !hasStart || !hasEnd {
		return cty.NilVal, false
	}
	if start > end || end > from.LengthInt() {
		return cty.NilVal, false
	}
	elements := make([]cty.Value, end-start)
	for i := range elements {
		elements[i] = from.Index(walk.Index(start + i))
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
	unmarked := marks.Without(product)
	if !unmarked.IsKnown() || unmarked.LengthInt() == 0 {
		isOpenLongTuple := func(arg cty.Value) bool { return isLongTuple(arg) && arg.Type().HasDynamicTypes() }
		return product, !slices.ContainsFunc(args, isOpenLongTuple)
	}
	return product, true
}

// isLongTuple shares its threshold with the samples, so that they reach setProduct.
func isLongTuple(v cty.Value) bool { return v.Type().IsTupleType() && v.Type().Length() >= many }

func flatten(args []cty.Value) (cty.Value, bool) {
	if len(args) != 1 {
		return cty.NilVal, false
	}
	if !kind.IsList(args[0].Type()) || !args[0].IsKnown() || args[0].IsNull() {
		return cty.NilVal, false
	}
	return withTools(func(t *tools) (cty.Value, bool) {
		f := flattener{read: &t.Read}
		f.add(args[0], 0)
		if f.unknown {
			return f.marks.Apply(cty.DynamicVal), true
		}
		return f.marks.Apply(cty.TupleVal(f.leaves)), true
	})
}

// flattener collects the leaves of nested lists, and the marks of those lists.
type flattener struct {
	read    *walk.Reader
	leaves  []cty.Value
	marks   marks.Set
	unknown bool // the number of leaves is not known yet
}

func (f *flattener) add(v cty.Value, depth int) {
	budget.CheckDepth(depth)
	v = f.marks.Take(v)
	if !f.read.HasKnownElements(v) {
		f.unknown = true
		return
	}
	list := f.read.Elements(v)
	f.leaves = slices.Grow(f.leaves, list.Len())
	for i := range list.Len() {
		element := list.At(i)
		if kind.IsList(element.Type()) && !element.IsNull() {
			f.add(element, depth+1)
			continue
		}
		f.leaves = append(f.leaves, element)
		// An unknown of no known type could be a list. If it is marked, go-cty takes it
		// for a leaf, and so must we: == is false for a marked value.
		if element == cty.DynamicVal {
			f.unknown = true
		}
	}
}
