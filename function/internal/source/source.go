// Package source expands the arguments of a call, which may be lists nested to
// any depth, into one flat sequence of sources. It alone knows which argument a
// source came from.
package source

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/position"
)

// Source is one argument, or one element of a list in an argument.
type Source struct {
	// Value is unmarked. It is null, or of a kind that was asked for, or
	// cty.DynamicVal, which stands for any number of sources.
	Value cty.Value
	// Secret is true if the value or a list around it was marked.
	Secret bool
	// Position is nil unless the value was decoded from a text whose lines are wanted.
	Position *position.Node

	argument int32
	slot     slot
}

// slot says where a source or a list of sources is in its argument.
type slot struct {
	list   *slot // nil for an argument itself
	index  int32
	secret bool // the list is marked, or lies in one that is
}

// List holds the sources of one call. It expands them only when asked to.
type List struct {
	// Marks are those of the sources and of the lists around them, once they are
	// expanded. Each is opened or skipped, so all belong on the result.
	Marks marks.Set

	call  *call.Call
	kinds Kinds
	args  []cty.Value
	first int // the index of args[0] among the arguments of the call

	all       []Source
	expanded  bool
	names     []string
	withLines bool
}

// NewList returns the sources in args, of which the first is argument first of
// the call.
func NewList(c *call.Call, kinds Kinds, args []cty.Value, first int) *List {
	return &List{call: c, kinds: kinds, args: args, first: first}
}

// All returns every source in order, nulls included, so that a position in it is
// a source number. The caller may change their values.
func (l *List) All() []Source {
	if !l.expanded {
		e := expander{List: l}
		e.expand(func(s Source) {
			l.all = slices.Grow(l.all, e.announced-len(l.all))
			l.all = append(l.all, s)
		})
		l.expanded = true
	}
	return l.all
}

// Backward gives the value of each source to visit, from the last to the first.
// It needs no memory for a list of them.
func (l *List) Backward(visit func(cty.Value, *position.Node)) {
	// Of several bad sources, an error names the first.
	if l.expanded || l.call.Careful {
		for n := len(l.All()) - 1; n >= 0; n-- {
			l.Blame(n)
			visit(l.all[n].Value, l.all[n].Position)
		}
		return
	}
	e := expander{List: l, backward: true}
	e.expand(func(s Source) { visit(s.Value, nil) })
}

// IsCounted reports whether the number of sources is known.
func (l *List) IsCounted() bool {
	mayBeSeveral := func(s Source) bool { return !s.Value.IsKnown() && s.Value.Type() == cty.DynamicPseudoType }
	return !slices.ContainsFunc(l.All(), mayBeSeveral)
}

// SetNames gives the sources names, one for each number. It fails, at the
// location that the call has now, if there are too many or too few.
func (l *List) SetNames(names []string) {
	l.names = names
	at := l.call.At.Argument
	if l.IsCounted() && len(l.all) != len(names) {
		l.call.At.Argument = at
		fault.Raise(fault.Option, "expected one of names for each source, nulls included, but there are %d names and %d sources", len(names), len(l.all))
	}
}

// HasNames reports whether SetNames was called.
func (l *List) HasNames() bool { return l.names != nil }

// Label returns source n as a result gives it: its name, or else its number.
func (l *List) Label(n int) cty.Value {
	if l.HasNames() {
		return cty.StringVal(l.names[n])
	}
	return cty.NumberIntVal(int64(n))
}

// Mention returns source n as an argument of fault.Raise.
func (l *List) Mention(n int) fault.Source {
	// After an unknown list of sources, it is not known which name a source has.
	if n < len(l.names) && (!l.expanded || l.IsCounted()) {
		return fault.Source{Number: n, Name: &l.names[n]}
	}
	return fault.Source{Number: n}
}

// Blame makes source n, and the argument that holds it, the one that a fault points at.
func (l *List) Blame(n int) {
	l.call.At.Argument = int(l.all[n].argument)
	l.call.At.Root = l.all[n].Value
}

// Read does some work on source n alone, such as decoding it. A fault in that work
// names the place of the source in its argument, such as [2][0].
func (l *List) Read(n int, work func()) {
	caught := fault.Catch(work)
	if caught != nil {
		l.Blame(n)
		l.call.At.Reading = new(l.Mention(n))
		l.enter(&l.all[n].slot)
		caught.Raise()
	}
}

// enter makes the path of a slot the current one.
func (l *List) enter(s *slot) {
	if s.list != nil {
		l.enter(s.list)
		l.call.At.Enter(paths.Index(int(s.index), s.secret))
	}
}
