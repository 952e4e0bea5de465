package source

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Kinds says what may be a source.
type Kinds uint8

// The kinds of source, which combine.
const (
	Objects Kinds = 1 << iota
	Texts
	// Anything takes each argument as one source, even if it is a list.
	Anything
)

var expectations = map[Kinds]string{
	Objects:         "a map, an object or a list of them",
	Texts:           "a string of JSON or a list of them",
	Objects | Texts: "a string, a map, an object or a list of them",
}

func (k Kinds) include(ty cty.Type) bool {
	return k&Anything != 0 || (k&Objects != 0 && kind.IsObject(ty)) || (k&Texts != 0 && ty == cty.String)
}

// Refuse reports whether an argument fails for its type alone. An unknown one
// does too, although it may be a null that would be skipped: that is how go-cty
// asks for the return type of a call.
func (k Kinds) Refuse(arg cty.Value) bool {
	ty := arg.Type()
	return !k.include(ty) && !kind.IsList(ty) && ty != cty.DynamicPseudoType && !arg.IsNull()
}

// expander makes one pass over the arguments.
type expander struct {
	*List
	backward  bool
	announced int // how many sources there are, if no more lists turn up
}

// nth returns the index of the nth of some values, in the order of expansion.
func (e *expander) nth(n, length int) int {
	if e.backward {
		return length - 1 - n
	}
	return n
}

func (e *expander) expand(visit func(Source)) {
	e.announced = len(e.args)
	for n := range e.args {
		i := e.nth(n, len(e.args))
		e.call.At.Argument = e.first + i
		e.add(e.args[i], slot{}, visit)
	}
}

// add gives visit the sources that v stands for.
func (e *expander) add(v cty.Value, at slot, visit func(Source)) {
	secret := at.secret || v.IsMarked()
	v = e.Marks.Take(v)
	if !e.kinds.include(v.Type()) && !v.IsNull() {
		if kind.IsList(v.Type()) && !kind.MayBeNull(v) {
			elements, known := e.call.Read.List(v)
			if known {
				e.addElements(&elements, at, secret, visit)
				return
			}
		}
		v = e.standIn(v, at)
	}
	visit(Source{Value: v, Secret: secret, argument: int32(e.call.At.Argument), slot: at})
}

// standIn returns the unknown that stands for a value which may turn out to be any
// number of sources. It fails if the value is certain to be none.
func (e *expander) standIn(v cty.Value, at slot) cty.Value {
	// An unknown element of the wrong type is no error yet: it may be a null.
	mayBeSkipped := kind.MayBeNull(v) && (at.list != nil || !e.kinds.Refuse(v))
	if !kind.IsList(v.Type()) && !mayBeSkipped {
		e.call.At.Reading = new(e.Mention(len(e.all)))
		fault.Raise(fault.Argument, "expected %s, but found %s", expectations[e.kinds], kind.Describe(v))
	}
	e.call.Read.Inspect(v, &e.Marks)
	return cty.DynamicVal
}

func (e *expander) addElements(list *walk.List, at slot, secret bool, visit func(Source)) {
	e.announced += list.Len() - 1
	for n := range list.Len() {
		i := e.nth(n, list.Len())
		e.call.At.Enter(paths.Index(i, secret))
		e.add(list.At(i), slot{list: &at, index: int32(i), secret: secret}, visit)
		e.call.At.Leave()
	}
}
