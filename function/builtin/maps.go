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
		// go-cty drops the marks of a null, and takes no list for a source.
		if !kind.MayBeObject(arg.Type()) || !arg.IsKnown() || isMarkedNull(arg) {
			return cty.NilVal, false
		}
		anyMap = anyMap || !arg.IsNull()
	}
	if !anyMap { // its releases differ on nothing but nulls
		return cty.NilVal, false
	}
	return attempt(func(c *tools) (cty.Value, bool) {
		c.sources = *source.NewList(&c.Call, source.Objects, args, 0)
		return merge.Shallow(&c.Call, &c.sources), true
	})
}

// lookupKey is Terraform's lookup, which looks at nothing but the one key.
func lookupKey(args []cty.Value) (cty.Value, bool) { return lookup(args, false) }

// lookupInKnown is go-cty's, whose result is unknown if any part of the map is.
// Nothing but a look at every value can tell.
func lookupInKnown(args []cty.Value) (cty.Value, bool) { return lookup(args, true) }

func lookup(args []cty.Value, needsWhollyKnown bool) (cty.Value, bool) {
	if len(args) != 2 && len(args) != 3 {
		return cty.NilVal, false
	}
	var found marks.Set
	from, isMap := open(args[0], kind.IsObject, &found)
	key, isKey := open(args[1], isString, &found)
	if !isMap || !isKey {
		return cty.NilVal, false
	}
	result, has := walk.Attr(from, key.AsString())
	if len(args) == 3 {
		fallback := args[2]
		if ty := from.Type(); ty.IsMapType() { // even if it is not needed
			var err error
			if fallback, err = convert.Convert(fallback, ty.ElementType()); err != nil || ty.ElementType().HasDynamicTypes() {
				return cty.NilVal, false
			}
		}
		if !has {
			result, has = fallback, true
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

func lookupInUnknown(args []cty.Value) (cty.Value, bool) {
	if len(args) != 3 || args[0].IsKnown() || !noneMarked(args) || !args[0].Type().IsMapType() ||
		!args[2].Type().IsPrimitiveType() || args[2].Type() != args[0].Type().ElementType() {
		return cty.NilVal, false
	}
	return cty.UnknownVal(args[2].Type()), true
}

func keys(args []cty.Value) (cty.Value, bool) { return listAttrs(args, true) }

func values(args []cty.Value) (cty.Value, bool) { return listAttrs(args, false) }

// listAttrs returns the keys or the values, in the order of the keys: as a tuple for
// an object, and as a list for a map.
func listAttrs(args []cty.Value, wantKeys bool) (cty.Value, bool) {
	var found marks.Set
	from, ok := openOnly(args, kind.IsObject, &found)
	if !ok {
		return cty.NilVal, false
	}
	ty, elements := from.Type(), make([]cty.Value, 0, from.LengthInt())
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
	names, hasNames := open(args[0], cty.Type.IsListType, &found)
	from, hasValues := open(args[1], isIndexed, &found)
	if !hasNames || !hasValues || names.LengthInt() != from.LengthInt() {
		return cty.NilVal, false
	}
	return attempt(func(c *tools) (cty.Value, bool) {
		keys, values := c.Read.Elements(names), c.Read.Elements(from)
		attrs := make(map[string]cty.Value, keys.Len())
		for i := range keys.Len() {
			key, ok := open(keys.At(i), isString, &found)
			if !ok {
				return cty.NilVal, false
			}
			attrs[key.AsString()] = values.At(i)
		}
		if ty := from.Type(); ty.IsListType() {
			return found.Apply(c.Build.Map(cty.Map(ty.ElementType()), attrs)), true
		}
		return found.Apply(cty.ObjectVal(attrs)), true
	})
}
