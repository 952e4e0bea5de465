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
			f.visitAttributes(root, secret)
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
	parentKeyLength, steps := len(f.key), len(f.call.At.Path())
	opened := false
	if steps != f.maxSteps && f.mayHaveLeaves(v.Type()) {
		opened = f.addLeaves(step, v, secret)
	}
	if !opened {
		f.key = f.appendStep(f.key, step, steps == 1, false)
		f.add(f.key, f.call.At.Path(), v)
	}
	f.key = f.key[:parentKeyLength]
	f.call.At.Leave()
}

// mayHaveLeaves reports whether a value of the type could have leaves of its own.
func (s *Syntax) mayHaveLeaves(ty cty.Type) bool {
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

// addLeaves adds the leaves of v, or returns false if v is a leaf after all.
func (f *flattener) addLeaves(step paths.Step, v cty.Value, secret bool) bool {
	inner := marks.Without(v)
	ty := inner.Type()
	if inner.IsKnown() {
		if inner.IsNull() || inner.LengthInt() == 0 {
			return false
		}
	} else if ty.IsCollectionType() || kind.MayBeNull(inner) {
		// The keys depend on what the value turns out to be. Only an object or a
		// tuple that cannot be null is settled by its type.
		f.giveUp(v)
		return true
	}

	f.marks.Take(v)
	secret = secret || v.IsMarked()
	isObject := kind.IsObject(ty)
	isFirst := len(f.call.At.Path()) == 1
	separated := isObject || f.lists == Index // brackets need no separator before them
	f.key = f.appendStep(f.key, step, isFirst, separated)
	if isObject {
		f.visitAttributes(inner, secret)
		return true
	}
	list := f.call.Read.Elements(inner)
	for i := range list.Len() {
		f.visit(paths.Index(i, secret), list.At(i), secret)
	}
	return true
}

func (f *flattener) visitAttributes(object cty.Value, secret bool) {
	for key, attr := range f.call.Read.Attrs(object) {
		f.visit(paths.Key(key, secret), attr, secret)
	}
}
