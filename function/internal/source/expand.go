package source

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Kinds says what may be a source.
type Kinds uint8

// The kinds of source, which combine.
const (
	Objects Kinds = 1 << iota
	Texts
)

var expectations = map[Kinds]string{
	Objects:         "a map, an object or a list of them",
	Texts:           "a string of JSON or a list of them",
	Objects | Texts: "a string, a map, an object or a list of them",
}

func (k Kinds) include(ty cty.Type) bool {
	return (k&Objects != 0 && kind.IsObject(ty)) || (k&Texts != 0 && ty == cty.String)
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
		e.add(e.args[i], position{}, visit)
	}
}

func (e *expander) add(v cty.Value, at position, visit func(Source)) {
	secret := at.secret || v.IsMarked()
	v = e.Marks.Take(v)
	switch ty := v.Type(); {
	case e.kinds.include(ty) || v.IsNull():
	case kind.IsList(ty) && !kind.MayBeNull(v) && e.addList(v, at, secret, visit):
		return
	case kind.IsList(ty) || (kind.MayBeNull(v) && (at.list != nil || !e.kinds.Refuse(v))):
		// An unknown element of the wrong type is no error yet: it may be a null.
		e.call.Read.Inspect(v, &e.Marks)
		v = cty.DynamicVal
	default:
		e.refuse(v)
	}
	visit(Source{Value: v, Secret: secret, argument: int32(e.call.At.Argument), position: at})
}

// addList adds the elements of v, or returns false if they are not known.
func (e *expander) addList(v cty.Value, at position, secret bool, visit func(Source)) bool {
	list, known := e.call.Read.List(v)
	if !known {
		return false
	}
	e.announced += list.Len() - 1
	for n := range list.Len() {
		i := e.nth(n, list.Len())
		e.call.At.Enter(paths.Index(i, secret))
		e.add(list.At(i), position{list: &at, index: int32(i), secret: secret}, visit)
		e.call.At.Leave()
	}
	return true
}

func (e *expander) refuse(v cty.Value) {
	e.call.At.Reading = new(e.Mention(len(e.all)))
	fault.Raise(fault.Argument, "expected %s, but found %s", expectations[e.kinds], kind.Describe(v))
}
