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
	return collect(&expander{w: w}, args, firstArg)
}

// Texts expands args into strings.
func Texts(w *value.Walk, args []cty.Value) Sources {
	return collect(&expander{w: w, texts: true}, args, 0)
}

func collect(e *expander, args []cty.Value, firstArg int) Sources {
	var list []Source
	e.expand(args, firstArg, func(s Source) {
		list = append(slices.Grow(list, e.announced-len(list)), s)
	})
	return Sources{List: list, Marks: e.marks}
}

// ObjectsBackward is Objects for a caller that needs no list of them. It gives
// each to visit, from the last to the first, and returns the marks.
func ObjectsBackward(w *value.Walk, args []cty.Value, firstArg int, visit func(Source)) value.Marks {
	if w.Careful() {
		Objects(w, args, firstArg) // to report the first bad source rather than the last
	}
	e := expander{w: w, backward: true}
	e.expand(args, firstArg, visit)
	return e.marks
}

type expander struct {
	w         *value.Walk
	texts     bool
	backward  bool
	marks     value.Marks
	announced int // how many sources there are, if no more lists turn up
}

// nth returns the index of the nth of some values, in the order of expansion.
func (e *expander) nth(n, length int) int {
	if e.backward {
		return length - 1 - n
	}
	return n
}

func (e *expander) expand(args []cty.Value, firstArg int, visit func(Source)) {
	e.announced = len(args)
	for n := range args {
		i := e.nth(n, len(args))
		e.w.Arg = firstArg + i
		e.add(args[i], origin{index: e.w.Arg}, false, visit)
	}
}

func (e *expander) add(v cty.Value, from origin, secret bool, visit func(Source)) {
	if v.IsMarked() {
		v, secret = e.marks.Take(v), true
	}
	switch ty := v.Type(); {
	case (e.texts && ty == cty.String) || (!e.texts && value.IsObject(ty)) || v.IsNull():
	case value.IsList(ty) && !value.MayBeNull(v) && e.addList(v, from, secret, visit):
		return
	case value.IsList(ty) || value.MayBeNull(v):
		// An unknown of the wrong type is no error yet: it may be a null.
		e.w.Inspect(v, &e.marks)
		v = cty.DynamicVal
	case e.texts:
		e.w.Failf("expected a string of JSON or a list of them, but found %s", value.Describe(v))
	default:
		e.w.Failf("expected a map, an object or a list of them, but found %s", value.Describe(v))
	}
	visit(Source{Value: v, Secret: secret, origin: from})
}

// addList adds the elements of v, or returns false if they are not known.
func (e *expander) addList(v cty.Value, from origin, secret bool, visit func(Source)) bool {
	list, known := e.w.List(v)
	if !known {
		return false
	}
	e.announced += list.Len() - 1
	for n := range list.Len() {
		i := e.nth(n, list.Len())
		e.w.Enter(value.Index(i))
		e.add(list.At(i), origin{list: &from, index: i}, secret, visit)
		e.w.Leave()
	}
	return true
}
