package flat

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Flatten returns the leaves of the deep merge of sources, keyed by path.
// Errors in the options are blamed on w.Arg.
func Flatten(w *value.Walk, options *Options, sources cty.Value) cty.Value {
	f := flattener{result: result{syntax: options.compile(w), w: w}}
	merged := merge.Deep(w, &merge.Options{}, []cty.Value{sources}, 0)
	root := f.marks.Take(merged)
	if value.HasKnownKeys(root) {
		f.attributes(root, f.marks.Any())
	} else {
		f.giveUp(root)
	}
	return f.build()
}

type flattener struct {
	result
	key []byte // for the current path
}

// visit adds v, or its leaves, one step below the current path.
func (f *flattener) visit(step value.Step, v cty.Value, secret bool) {
	f.w.Enter(step)
	parentKey, steps := len(f.key), len(f.w.Path())
	if steps == f.maxSteps || !f.opens(v.Type()) || !f.open(step, v, secret) {
		f.key = f.appendStep(f.key, step, steps == 1, false)
		f.add(f.key, f.w.Path(), v)
	}
	f.key = f.key[:parentKey]
	f.w.Leave()
}

// opens reports whether a value of the type could have leaves of its own.
func (s *syntax) opens(ty cty.Type) bool {
	switch {
	case ty.IsPrimitiveType():
		return false
	case ty.IsObjectType():
		return len(ty.AttributeTypes()) > 0
	case ty.IsTupleType():
		return s.lists != keepLists && ty.Length() > 0
	case ty.IsListType():
		return s.lists != keepLists
	}
	return ty.IsMapType() || ty == cty.DynamicPseudoType
}

// open adds the leaves of v, or returns false if v is a leaf after all.
func (f *flattener) open(step value.Step, v cty.Value, secret bool) bool {
	inner := value.Unmarked(v)
	ty := inner.Type()
	if inner.IsKnown() {
		if inner.IsNull() || inner.LengthInt() == 0 {
			return false
		}
	} else if ty.IsCollectionType() || value.MayBeNull(inner) {
		f.giveUp(v)
		return true
	}

	f.marks.Take(v)
	secret = secret || v.IsMarked()
	isObject := value.IsObject(ty)
	f.key = f.appendStep(f.key, step, len(f.w.Path()) == 1, isObject || f.lists == indexLists)
	if isObject {
		f.attributes(inner, secret)
		return true
	}
	list := f.w.Elements(inner)
	for i := range list.Len() {
		f.visit(value.Index(i), list.At(i), secret)
	}
	return true
}

func (f *flattener) attributes(object cty.Value, secret bool) {
	for key, attr := range f.w.Attrs(object) {
		f.visit(value.Key(key, secret), attr, secret)
	}
}
