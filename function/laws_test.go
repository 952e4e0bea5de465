package function_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"
)

// show writes values for a failure message, and only if there is one.
type show []cty.Value

func (s show) String() (text string) {
	for _, v := range s {
		text += fmt.Sprintf("\n  %s\n    %#v", data(v), v.Type())
	}
	return text
}

// planAndApply calls a function with parts of its arguments hidden, and then
// with all of them known. It returns false if the known call fails.
func planAndApply(g gen, call func([]cty.Value) (cty.Value, error), args, hidden []cty.Value) (plan, known cty.Value, ok bool) {
	plan, planErr := call(hidden)
	known, err := call(args)
	g.Logf("known arguments:%s\nhidden arguments:%s", show(args), show(hidden))
	if err != nil {
		return plan, known, false
	}
	require.NoError(g, planErr, "hiding added an error")
	require.True(g, known.IsWhollyKnown(), "known input gave %s", show{known})
	return plan, known, true
}

// pairs calls visit for each part that two values have at the same path, from
// the top down, for as long as it returns true. The parts keep their marks.
func pairs(a, b cty.Value, visit func(a, b cty.Value) bool) {
	if !visit(a, b) {
		return
	}
	a, _ = a.Unmark()
	b, _ = b.Unmark()
	if a.IsKnown() && !a.IsNull() && a.CanIterateElements() && !a.Type().IsSetType() {
		as, bs := a.AsValueSlice(), b.AsValueSlice()
		for i := range as {
			pairs(as[i], bs[i], visit)
		}
	}
}

// outline is what a known value shows without a look at its children.
func outline(v cty.Value) string {
	v, _ = v.Unmark()
	switch ty := v.Type(); {
	case v.IsNull() || !v.CanIterateElements():
		return v.GoString()
	case isObject(ty):
		return fmt.Sprint(ty.IsMapType(), slices.Sorted(maps.Keys(v.AsValueMap())))
	case ty.IsSetType():
		return data(v)
	default:
		return fmt.Sprint(ty.IsListType(), v.LengthInt())
	}
}

func TestUnknownsAreSound(t *testing.T) {
	forAllFunctions(t, func(g gen, name string) bool { return requireSound(g, name, g.args(name)) })
}

// Among all the options, and with sources that override each other, few cases leave a
// rewritten value in the result. Here every one does.
func TestUnknownsAreSoundUnderDirectives(t *testing.T) {
	check(t, func(g gen) bool {
		patch := under("l", g.list(2))
		return requireSound(g, "deepmergewith", []cty.Value{under("directives", cty.True), pick(g, cty.EmptyObjectVal, g.variant(patch)), patch})
	})
}

// requireSound hides parts of the arguments, and checks what the result then claims.
func requireSound(g gen, name string, args []cty.Value) (judged bool) {
	hidden := g.eachArg(name, args, g.hidden)
	call, stable := declarations[name].Call, g.oneIn(2)
	if stable {
		call = declarations[name].CallStable
	}
	plan, known, ok := planAndApply(g, call, args, hidden)
	mayGuess := func(p cty.Value) bool { return hasOpenType(p) || hasOpenCollection(tuple(hidden...)) }
	if stable { // only that maps of one open type keep to one type
		mayGuess = func(p cty.Value) bool {
			return name == "mergeall" && p.Type().IsMapType() && hasOpenCollection(tuple(hidden...))
		}
	}
	if !ok {
		return false
	}
	pairs(plan, known, func(p, k cty.Value) bool {
		// Known keys matter more than whether a map stays a map, or a list a list,
		// once the types of its elements are known.
		if p.IsKnown() && !p.IsNull() && !k.IsNull() && mayGuess(p) && !p.Type().IsSetType() {
			if p, k = structural(p), structural(k); p.CanIterateElements() {
				require.Equal(g, outline(p), outline(k), "plan and result:%s", show{plan, known})
				return true
			}
		}
		holds := k.Type().TestConformance(p.Type()) == nil
		if p.IsKnown() && (!p.Type().IsSetType() || p.IsWhollyKnown()) {
			holds = holds && outline(p) == outline(k)
		} else if !p.IsKnown() {
			holds = holds && !p.Range().Includes(k).RawEquals(cty.False) && (!k.IsNull() || p.Range().CouldBeNull())
		}
		require.True(g, holds, "the plan claims %#v, but it is %#v. Plan and result:%s", p, k, show{plan, known})
		return true
	})
	return true
}

// hasOpenType reports whether the type of v can change as it becomes known.
func hasOpenType(v cty.Value) bool { return !v.HasWhollyKnownType() }

func hasOpenCollection(v cty.Value) bool {
	for _, part := range cty.DeepValues(v) {
		if part.IsKnown() && part.Type().IsCollectionType() && hasOpenType(part) {
			return true
		}
	}
	return false
}

// An unknown number that is not null is a leaf to every function, and decides
// nothing unless it is compared.
func TestUnknownLeavesStayLeaves(t *testing.T) {
	for _, name := range []string{"mergeall", "deepmerge", "deepmergewith", "flattenobjects", "unflattenobjects", "deepcompact", "deepdefaults"} {
		property := func(g gen) bool {
			args := g.args(name)
			if name == "deepmergewith" {
				args = append([]cty.Value{cty.ObjectVal(g.options(map[string][]cty.Value{
					"lists": strs("append", "prepend", "by_index"), "nulls": strs("skip", "delete"), "conflicts": strs("first"),
					"ignore_case": {cty.True}, "directives": {cty.True},
				}))}, g.sources()...)
			}
			hidden := slices.Clone(args)
			for i := range args {
				if at, takesOptions := optionsArg[name]; !takesOptions || i != at {
					hidden[i] = rewrite(args[i], false, func(v cty.Value, _ bool) (cty.Value, bool) {
						if v.Type() == cty.Number && !v.IsNull() && g.oneIn(2) {
							return cty.UnknownVal(cty.Number).RefineNotNull(), true
						}
						return v, v.Type().IsSetType()
					})
				}
			}
			plan, err := call(name, hidden...)
			if err != nil {
				return false
			}
			// A default may go into a set, whose order it then hides.
			inSet := name == "deepdefaults" && strings.Contains(tuple(args...).Type().GoString(), "cty.Set(")
			for _, part := range cty.DeepValues(plan) {
				require.True(g, part.IsKnown() || part.Type() == cty.Number || inSet, "arguments and plan:%s", show(append(hidden, plan)))
			}
			return true
		}
		t.Run(name, func(t *testing.T) { check(t, property) })
	}
}

func TestUnknownsKeepProvenance(t *testing.T) {
	forAllFunctions(t, func(g gen, name string) bool {
		args := g.eachArg(name, g.args(name), g.marked)
		plan, known, ok := planAndApply(g, declarations[name].Call, args, g.eachArg(name, args, g.hidden))
		if !ok {
			return false
		}
		var compare func(p, k cty.Value)
		compare = func(p, k cty.Value) {
			have, want := p.Marks(), k.Marks()
			opaque := !p.IsKnown() || p.IsNull() || p.Type().IsSetType() || (!isObject(p.Type()) && !isList(p.Type()))
			if opaque {
				_, have = p.UnmarkDeep()
				_, want = k.UnmarkDeep()
			}
			for m := range want {
				require.Contains(g, have, m, "plan and result:%s", show{plan, known})
			}
			if !opaque {
				p, _ := p.Unmark()
				k, _ := k.Unmark()
				children := k.AsValueSlice()
				for i, child := range p.AsValueSlice() {
					compare(child.WithMarks(have), children[i])
				}
			}
		}
		compare(plan, known)
		return true
	})
}

// withSecrets replaces each marked part of the arguments by a fresh secret.
func (g gen) withSecrets(name string, args []cty.Value) []cty.Value {
	g.secret = true
	replace := func(v cty.Value, typed bool) (cty.Value, bool) {
		if !v.IsMarked() {
			return v, false
		}
		bare, _ := v.UnmarkDeep()
		fresh := bare
		switch ty := bare.Type(); {
		case g.oneIn(5):
		case g.oneIn(3):
			fresh = cty.NullVal(ty)
		case ty == cty.String && name == "yamldocuments":
			fresh = g.yamlText()
		case ty == cty.String && !bare.IsNull() && strings.HasPrefix(bare.AsString(), "{"):
			if text := g.mergeText(); text.Type() == cty.String {
				fresh = text
			}
		case typed || g.oneIn(3):
			fresh = g.ofType(ty)
		case name == "unflattenobjects" && isObject(ty):
			fresh = g.flatObject()
		case isObject(ty) && !g.oneIn(3):
			fresh = g.object(2)
		default:
			fresh = g.value(2)
		}
		return fresh.Mark(sensitive), true
	}
	return rewrite(tuple(args...), false, replace).AsValueSlice()
}

// structural returns a map as an object, and a list as a tuple.
func structural(v cty.Value) cty.Value {
	switch ty := v.Type(); {
	case v.IsNull():
	case ty.IsMapType():
		return cty.ObjectVal(v.AsValueMap())
	case ty.IsListType():
		return tuple(v.AsValueSlice()...)
	}
	return v
}

func TestMarkedValuesStaySecret(t *testing.T) {
	forAllFunctions(t, func(g gen, name string) bool {
		args := g.eachArg(name, g.args(name), g.marked)
		var results []cty.Value
		for range 4 {
			args := g.withSecrets(name, args)
			g.Logf("arguments:%s", show(args))
			if result, err := call(name, args...); err != nil {
				require.NotContains(g, fmt.Sprintf("%#v", err), secretWord)
			} else {
				results = append(results, result)
			}
		}
		for _, result := range results {
			visible := rewrite(result, false, func(v cty.Value, _ bool) (cty.Value, bool) { return cty.NullVal(v.Type()), v.IsMarked() })
			require.NotContains(g, data(visible), secretWord)
		}
		for i := 1; i < len(results); i++ {
			pairs(results[i-1], results[i], func(a, b cty.Value) bool {
				if a.IsMarked() || b.IsMarked() {
					return false
				}
				// Types carry no marks, so that of a marked child shows in its parent.
				if a.ContainsMarked() || b.ContainsMarked() {
					a, b = structural(a), structural(b)
				}
				require.Equal(g, outline(a), outline(b), "results:%s", show(results))
				return true
			})
		}
		return len(results) > 1
	})
}

func TestFormsAgreeAndRepeat(t *testing.T) {
	forAllFunctions(t, func(g gen, name string) bool {
		args := g.eachArg(name, g.args(name), g.marked)
		if g.oneIn(2) {
			args = g.eachArg(name, args, g.hidden)
		}
		g.Logf("arguments:%s", show(args))
		given := slices.Clone(args)
		copied := rewrite(tuple(args...), false, func(v cty.Value, _ bool) (cty.Value, bool) { return v, false })

		want, wantErr := call(name, args...)
		for formName, f := range forms {
			got, err := f(name, args...)
			if wantErr == nil {
				require.NoError(g, err, formName)
				requireIdentical(g, want, got)
				continue
			}
			require.EqualError(g, err, wantErr.Error(), formName)
			if formName == "direct" {
				require.Equal(g, wantErr, err)
			} else {
				require.IsType(g, ctyfunction.ArgError{}, err, "HCL does not unwrap")
			}
			require.Equal(g, argIndex(g, wantErr), argIndex(g, err), formName)
			require.Less(g, argIndex(g, err), len(args))
		}
		requireIdentical(g, tuple(given...), tuple(args...))
		requireIdentical(g, copied, tuple(args...))
		return wantErr == nil
	})
}

func requireIdentical(t require.TestingT, want, got cty.Value) {
	if !want.RawEquals(got) {
		require.Fail(t, "the values differ", "want and got:%s", show{want, got})
	}
}

func argIndex(t require.TestingT, err error) int {
	argErr, ok := errors.AsType[ctyfunction.ArgError](err)
	require.True(t, ok, "%#v is no ArgError", err)
	return argErr.Index
}
