package function_test

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// directive returns the value of "$patch" in an object, if it is to be obeyed.
func (f fold) directive(s site, v cty.Value) string {
	name := f.attr(v, "$patch")
	if !f.Directives || !s.patch || name.IsNull() {
		return ""
	}
	if name.Type() != cty.String || !slices.Contains([]string{"delete", "replace", "merge"}, name.AsString()) {
		panic(errFold)
	}
	return name.AsString()
}

// replaces reports whether an object or a list says to drop the earlier value.
func (f fold) replaces(s site, v cty.Value) bool {
	if v.IsNull() || !isList(v.Type()) {
		return f.directive(s, v) == "replace"
	}
	return slices.ContainsFunc(v.AsValueSlice(), func(e cty.Value) bool { return f.directive(s, e) == "replace" && e.LengthInt() == 1 })
}

// sort returns the elements of a list that are data, and those that delete one.
func (f fold) sort(s site, list cty.Value) (kept, deleted []cty.Value) {
	for _, element := range list.AsValueSlice() {
		switch directive := f.directive(s, element); {
		case directive == "delete" && f.at(s).Lists != function.ListsByKey:
			panic(errFold)
		case directive == "delete":
			deleted = append(deleted, element)
		case directive == "" || element.LengthInt() > 1:
			kept = append(kept, element)
		}
	}
	return kept, deleted
}

// data returns a value without its directives. The generator puts them only into
// objects and tuples.
func (f fold) data(s site, v cty.Value) cty.Value {
	switch ty := v.Type(); {
	case v.IsNull() || !f.Directives || !s.patch:
	case ty.IsObjectType():
		attrs := map[string]cty.Value{}
		for key, attr := range v.AsValueMap() {
			if key != "$patch" && f.directive(s, attr) != "delete" {
				attrs[key] = f.data(s.into(key, 1), attr)
			}
		}
		return cty.ObjectVal(attrs)
	case ty.IsTupleType():
		kept, _ := f.sort(s, v)
		for i := range kept {
			kept[i] = f.data(s.into(strconv.Itoa(i), 0), kept[i])
		}
		return tuple(kept...)
	}
	return v
}

// deletesWithin reports whether a value has an order to delete a key or an element, at any depth.
func (f fold) deletesWithin(s site, v cty.Value) bool {
	if v.IsNull() || !v.CanIterateElements() || f.replaces(s, v) || f.directive(s, v) == "delete" {
		return false
	}
	return slices.ContainsFunc(v.AsValueSlice(), func(child cty.Value) bool {
		return f.directive(s, child) == "delete" || f.deletesWithin(s, child)
	})
}
