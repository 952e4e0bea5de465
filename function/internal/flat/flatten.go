package flat

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Flatten returns the leaves of an object, keyed by path.
func Flatten(c *call.Call, syntax *Syntax, object cty.Value) cty.Value {
	f := flattener{result: result{Syntax: syntax, call: c}}
	root := f.marks.Take(object)
	secret := f.marks.Any()
	flat := f.build(func() {
		if kind.HasKnownKeys(root) {
			f.attributes(root, secret)
		} else {
			f.giveUp(root)
		}
	})
	return f.finishWith(flat, flat)
}

type flattener struct {
	result
	key []byte // for the current path
}

// visit adds v, or its leaves, one step below the current path.
func (f *flattener) visit(step paths.Step, v cty.Value, secret bool) {
	f.call.At.Enter(step)
	parentKey, steps := len(f.key), len(f.call.At.Path())
	if steps == f.maxSteps || !f.opens(v.Type()) || !f.open(step, v, secret) {
		f.key = f.appendStep(f.key, step, steps == 1, false)
		f.add(f.key, f.call.At.Path(), v)
	}
	f.key = f.key[:parentKey]
	f.call.At.Leave()
}

// opens reports whether a value of the type could have leaves of its own.
func (s *Syntax) opens(ty cty.Type) bool {
	switch {
	case ty.IsPrimitiveType():
		return false
	case ty.IsObjectType():
		return len(ty.AttributeTypes()) > 0
	case ty.IsTupleType():
		return s.lists != Keep && ty.Length() > 0
	case ty.IsListType():
		return s.lists != Keep
	}
	return ty.IsMapType() || ty == cty.DynamicPseudoType
}

// open adds the leaves of v, or returns false if v is a leaf after all.
func (f *flattener) open(step paths.Step, v cty.Value, secret bool) bool {
	inner := marks.Without(v)
	ty := inner.Type()
	if inner.IsKnown() {
		if inner.IsNull() || inner.LengthInt() == 0 {
			return false
		}
	} else if ty.IsCollectionType() || kind.MayBeNull(inner) {
		f.giveUp(v)
		return true
	}

	f.marks.Take(v)
	secret = secret || v.IsMarked()
	isObject := kind.IsObject(ty)
	f.key = f.appendStep(f.key, step, len(f.call.At.Path()) == 1, isObject || f.lists == Index)
	if isObject {
		f.attributes(inner, secret)
		return true
	}
	list := f.call.Read.Elements(inner)
	for i := range list.Len() {
		f.visit(paths.Index(i, secret), list.At(i), secret)
	}
	return true
}

func (f *flattener) attributes(object cty.Value, secret bool) {
	for key, attr := range f.call.Read.Attrs(object) {
		f.visit(paths.Key(key, secret), attr, secret)
	}
}
