// Package source expands the arguments of a call, which may be lists nested to
// any depth, into one flat sequence of sources.
package source

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Source is one argument, or one element of a list in an argument.
type Source struct {
	// Value is unmarked. It is null, or of the kind that was asked for, or
	// cty.DynamicVal, which stands for any number of sources.
	Value cty.Value
	// Secret is true if the value or a list around it was marked.
	Secret bool

	origin origin
}

// origin says where a source or a list of sources came from.
type origin struct {
	list  *origin // nil for an argument
	index int     // in the list, or among the arguments
}

// Arg returns the index of the argument that holds the source.
func (s *Source) Arg() int {
	at := &s.origin
	for at.list != nil {
		at = at.list
	}
	return at.index
}

// Failf ends the call with an error that names the source's place in its
// argument, such as [2][0].
func (s *Source) Failf(w *value.Walk, format string, args ...any) {
	s.origin.enter(w)
	w.Failf(format, args...)
}

func (o *origin) enter(w *value.Walk) {
	if o.list == nil {
		w.Arg = o.index
		return
	}
	o.list.enter(w)
	w.Enter(value.Index(o.index))
}

// Sources is the result of expansion.
type Sources struct {
	// List holds every source in order, nulls included, so that a position in
	// it is a source number.
	List []Source
	// Marks are those of the sources and of the lists around them. Each is
	// opened or skipped, so all belong on the result.
	Marks value.Marks
}

// Objects expands args into maps and objects. firstArg is the index of args[0]
// among the arguments of the call.
func Objects(w *value.Walk, args []cty.Value, firstArg int) Sources {
	return expand(w, args, firstArg, value.IsObject, "a map, an object or a list of them")
}

// Texts expands args into strings.
func Texts(w *value.Walk, args []cty.Value) Sources {
	return expand(w, args, 0, cty.String.Equals, "a string of JSON or a list of them")
}

type expander struct {
	Sources
	w        *value.Walk
	accepts  func(cty.Type) bool
	expected string
}

func expand(w *value.Walk, args []cty.Value, firstArg int, accepts func(cty.Type) bool, expected string) Sources {
	e := expander{w: w, accepts: accepts, expected: expected}
	e.List = make([]Source, 0, len(args))
	for i, arg := range args {
		w.Arg = firstArg + i
		e.add(arg, origin{index: w.Arg}, false)
	}
	return e.Sources
}

func (e *expander) add(v cty.Value, from origin, secret bool) {
	secret = secret || v.IsMarked()
	v = e.Marks.Take(v)
	switch {
	case v.IsNull() || e.accepts(v.Type()):
	case value.IsList(v.Type()) && !value.MayBeNull(v) && e.addList(v, from, secret):
		return
	case value.IsList(v.Type()) || value.MayBeNull(v):
		// An unknown of the wrong type is no error yet: it may be a null.
		e.w.Inspect(v, &e.Marks)
		v = cty.DynamicVal
	default:
		e.w.Failf("expected %s, but found %s", e.expected, value.Describe(v))
	}
	e.List = append(e.List, Source{Value: v, Secret: secret, origin: from})
}

// addList adds the elements of v, or returns false if they are not known.
func (e *expander) addList(v cty.Value, from origin, secret bool) bool {
	list, known := e.w.List(v)
	e.List = slices.Grow(e.List, list.Len())
	for i := range list.Len() {
		e.w.Enter(value.Index(i))
		e.add(list.At(i), origin{list: &from, index: i}, secret)
		e.w.Leave()
	}
	return known
}
