package builtin

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

func mergeMaps(args []cty.Value) (cty.Value, bool) {
	anyMap := false
	for _, arg := range args {
		// Our engine would expand a list and keep the marks of a null. go-cty refuses the
		// first and drops the second.
		if !kind.MayBeObject(arg.Type()) || !arg.IsKnown() || isMarkedNull(arg) {
			return cty.NilVal, false
		}
		anyMap = anyMap || !arg.IsNull()
	}
	if !anyMap {
		// Releases of go-cty differ on the result of merging only nulls.
		return cty.NilVal, false
	}
	return withTools(func(t *tools) (cty.Value, bool) {
		t.sources = *source.NewList(&t.Call, source.Objects, args, 0)
		return merge.Shallow(&t.Call, &t.sources), true
	})
}

// lookupKey is Terraform's lookup, which looks at nothing but the one key.
func lookupKey(args []cty.Value) (cty.Value, bool) { return lookup(args, false) }

// lookupInKnown is go-cty's lookup, whose result is unknown if any part of the map
// is. It therefore has to visit every value.
func lookupInKnown(args []cty.Value) (cty.Value, bool) { return lookup(args, true) }

func lookup(args []cty.Value, needsWhollyKnown bool) (cty.Value, bool) {
	if len(args) != 2 && len(args) != 3 {
		return cty.NilVal, false
	}
	var found marks.Set
	from, isMap := openArg(args[0], kind.IsObject, &found)
	key, isKey := openArg(args[1], isString, &found)
	if !isMap || !isKey {
		return cty.NilVal, false
	}
	result, has := walk.Attr(from, key.AsString())
	if len(args) == 3 {
		fallback := args[2]
		if ty := from.Type(); ty.IsMapType() {
			// The default must convert to the element type even if it is not needed.
			converted, err := convert.Convert(fallback, ty.ElementType())
			if err != nil || ty.ElementType().HasDynamicTypes() {
				return cty.NilVal, false
			}
			fallback = converted
		}
		if !has {
			result = fallback
			has = true
		}
	}
	if !has {
		return cty.NilVal, false
	}
	if needsWhollyKnown && !IsWhollyKnown(from) {
		result = cty.UnknownVal(result.Type())
	}
	return found.Apply(result), true
}

// lookupInUnknown is lookup in an unknown map of primitives. It takes only a default
// of the map's element type, which cannot fail to convert.
func lookupInUnknown(args []cty.Value) (cty.Value, bool) {
	if len(args) != 3 || !noneMarked(args) {
		return cty.NilVal, false
	}
	from, fallbackType := args[0], args[2].Type()
	if from.IsKnown() || !from.Type().IsMapType() {
		return cty.NilVal, false
	}
	if !fallbackType.IsPrimitiveType() || fallbackType != from.Type().ElementType() {
		return cty.NilVal, false
	}
	return cty.UnknownVal(fallbackType), true
}

func keys(args []cty.Value) (cty.Value, bool) { return listAttrs(args, true) }

func values(args []cty.Value) (cty.Value, bool) { return listAttrs(args, false) }

// listAttrs returns the keys or the values, in the order of the keys: as a tuple for
// an object, and as a list for a map.
func listAttrs(args []cty.Value, wantKeys bool) (cty.Value, bool) {
	var found marks.Set
	from, ok := openSoleArg(args, kind.IsObject, &found)
	if !ok {
		return cty.NilVal, false
	}
	ty := from.Type()
	elements := make([]cty.Value, 0, from.LengthInt())
	if ty.IsObjectType() {
		for _, key := range walk.AppendKeys(make([]string, 0, walk.SmallMap), ty) {
			if wantKeys {
				elements = append(elements, cty.StringVal(key))
			} else {
				elements = append(elements, from.GetAttr(key))
			}
		}
		return found.Apply(cty.TupleVal(elements)), true
	}
	for it := from.ElementIterator(); it.Next(); {
		key, element := it.Element()
		if wantKeys {
			element = key
		}
		elements = append(elements, element)
	}
	if wantKeys {
		return found.Apply(build.List(cty.String, elements)), true
	}
	return found.Apply(build.List(ty.ElementType(), elements)), true
}

func zipmap(args []cty.Value) (cty.Value, bool) {
	if len(args) != 2 {
		return cty.NilVal, false
	}
	var found marks.Set
	names, hasNames := openArg(args[0], cty.Type.IsListType, &found)
	from, hasValues := openArg(args[1], isIndexed, &found)
	if !hasNames || !hasValues || names.LengthInt() != from.LengthInt() {
		return cty.NilVal, false
	}
	return withTools(func(t *tools) (cty.Value, bool) {
		keys, values := t.Read.Elements(names), t.Read.Elements(from)
		attrs := make(map[string]cty.Value, keys.Len())
		for i := range keys.Len() {
			key, ok := openArg(keys.At(i), isString, &found)
			if !ok {
				return cty.NilVal, false
			}
			attrs[key.AsString()] = values.At(i)
		}
		if ty := from.Type(); ty.IsListType() {
			return found.Apply(t.Build.Map(cty.Map(ty.ElementType()), attrs)), true
		}
		return found.Apply(cty.ObjectVal(attrs)), true
	})
}
