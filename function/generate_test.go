package function_test

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function/testdata/testkit"
)

// gen makes the values for every property test. It draws keys and leaves from
// small pools, so that sources meet often and at every kind of value.
type gen struct {
	*rapid.T
	// clashes allows keys that differ only in case within one object.
	clashes bool
	// secret adds keys and strings that are found nowhere but under a mark.
	secret bool
	// json leaves out what JSON cannot hold.
	json bool
	// deletions allows directives that delete an element.
	deletions bool
}

type mark string

const sensitive mark = "sensitive"

const secretWord = "swordfish"

var (
	null     = cty.NullVal(cty.DynamicPseudoType)
	str      = cty.StringVal
	capsules = testkit.Capsules

	assemble       = testkit.Assemble
	newMark        = testkit.NewMark
	unknownHolding = testkit.UnknownHolding
)

func num(n int) cty.Value { return cty.NumberIntVal(int64(n)) }

func tuple(elements ...cty.Value) cty.Value { return cty.TupleVal(elements) }

// The generators draw on almost every line, so testkit's draws have short names here.

func (g gen) upTo(n int) int { return testkit.UpTo(g.T, n) }

func (g gen) oneIn(n int) bool { return testkit.OneIn(g.T, n) }

func pick[T any](g gen, from ...T) T { return testkit.Pick(g.T, from...) }

func (g gen) text() string {
	if g.secret && g.oneIn(2) {
		return secretWord
	}
	return pick(g, "x", "y", "1", "")
}

func (g gen) leaf() cty.Value {
	switch g.upTo(9) {
	case 0, 1, 2:
		return num(g.upTo(2))
	case 3:
		return pick(g, cty.True, cty.False, cty.MustParseNumberVal("0.1"), cty.MustParseNumberVal("9007199254740993"))
	case 4, 5:
		return null
	case 6:
		if !g.json {
			return pick(g, capsules[0], capsules[1], cty.NullVal(cty.String), cty.NullVal(g.ty(2)))
		}
	}
	return str(g.text())
}

// keys returns some keys. Each name suggests a kind of value: o and p objects,
// l a list, k a list of objects, and the others leaves.
func (g gen) keys() (keys []string) {
	for _, key := range []string{"a", "name", "o", "p", "l", "k"} {
		if !g.oneIn(3) {
			continue
		}
		if g.oneIn(6) {
			if g.clashes && g.oneIn(4) {
				keys = append(keys, key)
			}
			key = strings.ToUpper(key)
		}
		keys = append(keys, key)
	}
	if g.secret && g.oneIn(2) {
		keys = append(keys, secretWord)
	}
	return keys
}

func (g gen) under(key string, depth int) cty.Value {
	switch key = strings.ToLower(key); {
	case g.oneIn(5):
		return g.value(depth)
	case depth <= 0:
		return g.leaf()
	case !g.json && g.oneIn(10):
		return cty.NullVal(g.value(depth).Type())
	case key == "o" || key == "p":
		return g.object(depth)
	case key == "l":
		return g.list(depth)
	case key == "k":
		return g.namedObjects(depth)
	}
	return g.leaf()
}

func (g gen) value(depth int) cty.Value {
	if depth <= 0 {
		return g.leaf()
	}
	return pick(g, func(int) cty.Value { return g.leaf() }, g.object, g.list)(depth)
}

// object returns an object or a map that is not null.
func (g gen) object(depth int) cty.Value {
	if !g.json && g.oneIn(4) {
		return g.nonNull(cty.Map(g.ty(min(depth-1, 1))))
	}
	attrs := map[string]cty.Value{}
	for _, key := range g.keys() {
		attrs[key] = g.under(key, depth-1)
	}
	return cty.ObjectVal(attrs)
}

func (g gen) list(depth int) cty.Value {
	// Most types are shallow, so that they meet. But an unknown can also lie well inside an
	// element, where it decides what the whole collection is.
	if !g.json && g.oneIn(8) {
		element := cty.Object(map[string]cty.Type{"name": cty.String, "o": pick(g, cty.Map, cty.List)(g.ty(0))})
		return g.nonNull(pick(g, cty.List, cty.Set, cty.Set)(element))
	}
	if !g.json && g.oneIn(2) {
		return g.nonNull(pick(g, cty.List, cty.Set)(g.ty(min(depth-1, 1))))
	}
	elements := make([]cty.Value, g.upTo(3))
	for i := range elements {
		elements[i] = g.value(depth - 1)
	}
	return tuple(elements...)
}

// namedObjects returns a list of objects, each with a name of its own.
func (g gen) namedObjects(depth int) cty.Value {
	var elements []cty.Value
	shared := g.ty(1)
	typed := !g.json && g.oneIn(3)
	for _, name := range pick(g, []string{"x", "y", "z"}, []string{"z", "y", "x"}) {
		if g.oneIn(2) {
			continue
		}
		attrs := map[string]cty.Value{"name": str(name)}
		if typed {
			attrs["o"] = g.ofType(shared)
		} else {
			for _, key := range g.keys() {
				if !strings.EqualFold(key, "name") {
					attrs[key] = g.under(key, depth-1)
				}
			}
		}
		elements = append(elements, cty.ObjectVal(attrs))
	}
	if typed && len(elements) > 0 {
		return cty.ListVal(elements)
	}
	return tuple(elements...)
}

// ty returns one of a few types, so that collections of one type often meet.
func (g gen) ty(depth int) cty.Type {
	if depth <= 0 || !g.oneIn(3) {
		return pick(g, cty.String, cty.String, cty.Number)
	}
	inner := g.ty(depth - 1)
	withNull := cty.Object(map[string]cty.Type{"name": inner, "a": cty.DynamicPseudoType})
	return pick(g, cty.Object(map[string]cty.Type{"name": inner}), withNull, cty.Map(inner), cty.List(inner), cty.Set(inner))
}

func (g gen) ofType(ty cty.Type) cty.Value {
	if ty == cty.DynamicPseudoType || g.oneIn(8) {
		return cty.NullVal(ty)
	}
	return g.nonNull(ty)
}

func (g gen) nonNull(ty cty.Type) cty.Value {
	attrs := map[string]cty.Value{}
	var elements []cty.Value
	switch {
	case ty == cty.String:
		return str(g.text())
	case ty == cty.Number:
		return num(g.upTo(2))
	case ty == cty.Bool:
		return cty.BoolVal(g.oneIn(2))
	case ty.IsCapsuleType():
		return pick(g, capsules...)
	case ty.IsObjectType() || ty.IsTupleType():
		return testkit.Fill(ty, g.ofType)
	case ty.IsMapType():
		for _, key := range g.keys() {
			attrs[key] = g.ofType(ty.ElementType())
		}
	default:
		for range g.upTo(3) {
			elements = append(elements, g.ofType(ty.ElementType()))
		}
	}
	return assemble(ty, attrs, elements)
}

// rewrite rebuilds v from the top down. change returns false to go on into a
// value. Where typed is true, it must keep the value's type.
func rewrite(v cty.Value, typed bool, change func(v cty.Value, typed bool) (cty.Value, bool)) cty.Value {
	if changed, done := change(v, typed); done {
		return changed
	}
	inner, marks := v.Unmark()
	ty := inner.Type()
	if !inner.IsKnown() || inner.IsNull() || (!isObject(ty) && !isList(ty)) {
		return v
	}
	attrs := map[string]cty.Value{}
	var elements []cty.Value
	for key, child := range inner.Elements() {
		child = rewrite(child, typed || ty.IsCollectionType(), change)
		if isObject(ty) {
			attrs[key.AsString()] = child
		} else {
			elements = append(elements, child)
		}
	}
	return assemble(ty, attrs, elements).WithMarks(marks)
}

// marked marks parts of v, at any level, each with a mark of its own.
func (g gen) marked(v cty.Value) cty.Value {
	if !g.oneIn(8) {
		top := true
		return rewrite(v, false, func(part cty.Value, _ bool) (cty.Value, bool) {
			if top {
				top = false
				return part, false
			}
			return g.marked(part), true
		})
	}
	if g.oneIn(2) {
		v = g.marked(v)
	}
	return v.Mark(newMark(g.upTo(1000)))
}

// hidden replaces parts of v with unknown values that they could come from.
func (g gen) hidden(v cty.Value) cty.Value {
	rarity := pick(g, 4, 10, 25)
	return rewrite(v, false, func(v cty.Value, typed bool) (cty.Value, bool) {
		if !g.oneIn(rarity) {
			return v, false
		}
		inner, marks := v.Unmark()
		bare, nested := inner.UnmarkDeep()
		ty := bare.Type()
		if !typed && g.oneIn(4) {
			ty = cty.DynamicPseudoType
		}
		if bare.IsNull() || ty == cty.DynamicPseudoType || g.oneIn(2) {
			return unknownHolding(ty, nested).WithMarks(marks), true
		}
		refined := unknownHolding(ty, nested).Refine().NotNull()
		switch {
		case ty == cty.String && g.oneIn(2):
			refined = refined.StringPrefixFull(bare.AsString()[:min(1, len(bare.AsString()))])
		case ty.IsCollectionType() && g.oneIn(2):
			refined = refined.CollectionLengthLowerBound(bare.LengthInt())
		}
		return refined.NewValue().WithMarks(marks), true
	})
}

// nested puts some of the values, and some nulls, into lists.
func (g gen) nested(values []cty.Value) (args []cty.Value) {
	for len(values) > 0 {
		n := 1 + g.upTo(len(values)-1)
		switch g.upTo(7) {
		case 0, 1:
			args = append(args, tuple(g.nested(values[:n])...))
		case 2:
			n = 1
			args = append(args, pick(g, cty.ListVal, cty.SetVal)(values[:n]))
		default:
			args = append(args, values[:n]...)
		}
		values = values[n:]
	}
	return args
}

// sources returns up to five maps, objects and nulls.
func (g gen) sources() []cty.Value {
	sources := make([]cty.Value, pick(g, 2, 2, 3, 3, 4, 5, 1, 0))
	contested := pick(g, "", "", "", "", "o", "o", "k", "k", "sets")
	for i := range sources {
		switch {
		case contested == "sets" && !g.json: // mostly sets of one type, and then a list
			sources[i] = under("l", g.nonNull(cty.Set(cty.String)))
			if i == len(sources)-1 || g.oneIn(6) {
				sources[i] = under("l", g.list(1))
			}
		case contested != "":
			sources[i] = under(contested, g.contestant(contested, 2))
		case g.oneIn(12):
			sources[i] = pick(g, null, cty.NullVal(cty.Map(cty.String)), cty.NullVal(cty.EmptyObject))
		case i > 0 && g.oneIn(3):
			sources[i] = g.variant(sources[g.upTo(i-1)])
		default:
			sources[i] = g.object(3)
		}
	}
	return sources
}

// contestant returns a small value, of which a few in a row soon try every order
// of objects, nulls and leaves at one place.
func (g gen) contestant(key string, depth int) cty.Value {
	switch {
	case depth == 0 || g.oneIn(6):
		return pick(g, num(1), num(2), str(""), null)
	case key == "k":
		element := cty.ObjectVal(map[string]cty.Value{"name": str(pick(g, "x", "y")), "o": g.contestant("o", depth-1)})
		return pick(g, tuple(element), tuple(element), cty.ListVal([]cty.Value{element}), cty.EmptyTupleVal, tuple(num(1)))
	}
	object := under(pick(g, "a", "o"), g.contestant("o", depth-1))
	return pick(g, object, object, object, cty.NullVal(object.Type()))
}

// variant returns a value much like v, so that the two meet deep down.
func (g gen) variant(v cty.Value) cty.Value {
	top := true
	return rewrite(v, false, func(part cty.Value, typed bool) (cty.Value, bool) {
		if top || !g.oneIn(5) {
			top = false
			return part, false
		}
		if typed || g.oneIn(2) {
			return g.ofType(part.Type()), true
		}
		return g.value(2), true
	})
}
