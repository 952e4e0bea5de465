// Package edit changes one nested value: it fills in defaults, and removes nulls.
// It rebuilds only the containers in which something changes.
package edit

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Verdict is what becomes of one child of a container.
type Verdict uint8

// The verdicts.
const (
	// Same leaves the child as it is, or missing as it was.
	Same Verdict = iota
	// Changed puts the returned value in its place.
	Changed
	// Removed leaves it out. The marks of the returned value decided that, so they
	// go on the container.
	Removed
	// Unsure says that an unknown value decides whether it is there. That makes
	// the container unknown.
	Unsure
)

// Editor rebuilds containers child by child.
type Editor struct {
	Call *call.Call
	// Secret is true while the editor is under a mark.
	Secret bool

	// Stacks, shared by the containers that are open.
	keys   []string
	values []cty.Value
}

// changes collects the verdicts on the children of one container.
type changes struct {
	start           int // in Editor.values
	wasSecret       bool
	changed, unsure bool
	marks           marks.Set
}

// open starts the edit of a container, and returns it unmarked. close must follow.
func (e *Editor) open(v cty.Value) (cty.Value, changes) {
	c := changes{start: len(e.values), wasSecret: e.Secret}
	e.Secret = e.Secret || v.IsMarked()
	v = c.marks.Take(v)
	return v, c
}

// add records the verdict on a child, and pushes the child if it stays.
func (e *Editor) add(c *changes, key string, child cty.Value, verdict Verdict) {
	c.changed = c.changed || verdict != Same
	c.unsure = c.unsure || verdict == Unsure
	if verdict == Removed {
		c.marks.Take(child)
	} else if child != cty.NilVal {
		e.keys = append(e.keys, key)
		e.values = append(e.values, child)
	}
}

// close returns the container as it was, or as rebuild makes it from its children.
func (e *Editor) close(
	c *changes, original cty.Value, rebuild func(keys []string, children []cty.Value) cty.Value,
) (cty.Value, Verdict) {
	keys, children := e.keys[c.start:], e.values[c.start:]
	// The children stay valid after they are popped, since nothing below pushes any.
	e.keys = e.keys[:c.start]
	e.values = e.values[:c.start]
	e.Secret = c.wasSecret
	switch {
	case c.unsure:
		return c.marks.Apply(e.Call.Read.Unknown(children...)), Changed
	case c.changed:
		rebuilt := rebuild(keys, children)
		rebuilt = e.Call.UnknownIfTypeOpen(rebuilt, 1, func(int) cty.Value { return original })
		return c.marks.Apply(rebuilt), Changed
	}
	return original, Same
}

// Object edits the attributes of v, which must have known keys and not be null. It
// also asks about each of the extra keys that v lacks, with cty.NilVal.
func (e *Editor) Object(
	v cty.Value, extra []string, change func(key string, attr cty.Value) (cty.Value, Verdict),
) (cty.Value, Verdict) {
	inner, c := e.open(v)
	visit := func(key string, attr cty.Value) {
		e.Call.At.Enter(paths.Key(key, e.Secret))
		attr, verdict := change(key, attr)
		e.Call.At.Leave()
		e.add(&c, key, attr, verdict)
	}
	for key, attr := range e.Call.Read.Attrs(inner) {
		visit(key, attr)
	}
	e.Call.Budget.Spend(len(extra))
	for _, key := range extra {
		if !walk.HasAttr(inner, key) {
			visit(key, cty.NilVal)
		}
	}
	return e.close(&c, v, func(keys []string, children []cty.Value) cty.Value {
		attrs := make(map[string]cty.Value, len(keys))
		for i, key := range keys {
			attrs[key] = children[i]
		}
		if ty := v.Type(); ty.IsMapType() {
			return e.Call.Build.Object(retyped(ty, cty.Map, children), attrs)
		}
		return e.Call.Build.Object(cty.NilType, attrs)
	})
}

// List edits the elements of v, which must be known and in a known order.
func (e *Editor) List(v cty.Value, change func(i int, element cty.Value) (cty.Value, Verdict)) (cty.Value, Verdict) {
	inner, c := e.open(v)
	list := e.Call.Read.Elements(inner)
	e.keys = slices.Grow(e.keys, list.Len())
	e.values = slices.Grow(e.values, list.Len())
	for i := range list.Len() {
		e.Call.At.Enter(paths.Index(i, e.Secret))
		element, verdict := change(i, list.At(i))
		e.Call.At.Leave()
		e.add(&c, "", element, verdict)
	}
	return e.close(&c, v, func(_ []string, elements []cty.Value) cty.Value {
		switch ty := v.Type(); {
		case ty.IsListType():
			return e.Call.Build.Sequence(retyped(ty, cty.List, elements), elements)
		case ty.IsSetType():
			return e.setOrTuple(retyped(ty, cty.Set, elements), elements)
		}
		return cty.TupleVal(elements)
	})
}

// retyped returns the collection type that would suit some children, if they all
// turn out to be like the first.
func retyped(original cty.Type, collection func(cty.Type) cty.Type, children []cty.Value) cty.Type {
	if len(children) == 0 {
		return original
	}
	return collection(children[0].Type())
}

// setOrTuple builds a set, or a tuple if a set would lose an element that has become
// equal to another. Comparing the elements decides that, so the result takes their marks.
func (e *Editor) setOrTuple(ty cty.Type, elements []cty.Value) cty.Value {
	var found marks.Set
	tuple := cty.TupleVal(elements)
	whollyKnown := e.Call.Read.Inspect(tuple, &found)
	if !whollyKnown {
		return found.Apply(cty.DynamicVal)
	}
	set := e.Call.Build.Sequence(ty, elements)
	if marks.Without(set).LengthInt() == len(elements) {
		return found.Apply(set)
	}
	return found.Apply(tuple)
}

// emptyLike returns an empty map if a type is a map's, and otherwise an empty object.
func emptyLike(ty cty.Type) cty.Value {
	if ty.IsMapType() {
		return cty.MapValEmpty(ty.ElementType())
	}
	return cty.EmptyObjectVal
}
