package stdlib_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function/builtin"
	"github.com/ctymerge/go-cty-merge/stdlib"
)

// unlessPanic returns false if go-cty panics, as it does on a few types that are open.
func unlessPanic(work func()) (finished bool) {
	defer func() { _ = recover() }()
	work()
	return true
}

func TestConvertIsGoCtys(t *testing.T) {
	converted := 0
	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t}
		name := pick(g, "tolist", "toset", "tomap")
		v := g.args(name)[0]
		element := g.ty(2)
		if ty := v.Type(); ty.IsTupleType() && ty.Length() > 0 && !g.oneIn(3) {
			element = pick(g, ty.TupleElementTypes()...)
		}
		ty := map[string]cty.Type{"tolist": cty.List(element), "toset": cty.Set(element), "tomap": cty.Map(element)}[name]

		var want cty.Value
		var wantErr error
		if !unlessPanic(func() { want, wantErr = convert.Convert(v, ty) }) {
			return
		}
		got, err := builtin.Convert(v, ty)
		require.Equal(t, wantErr != nil, err != nil, "%#v to %#v", v, ty)
		if err == nil {
			converted++
			require.True(t, want.RawEquals(got), "%#v to %#v\nwant %#v\ngot  %#v", v, ty, want, got)
		}
	})
	assert.Greater(t, converted, 200)
}

func TestCoalesceHasTheTypeThatGoCtyUnifiesTo(t *testing.T) {
	coalesce := stdlib.Builtins()["coalesce"]
	lists := 0
	rapid.Check(t, func(t *rapid.T) {
		var types []cty.Type
		for _, arg := range (gen{T: t}).args("coalesce") {
			types = append(types, arg.Type())
		}
		var want cty.Type
		if !unlessPanic(func() { want, _ = convert.UnifyUnsafe(types) }) {
			return
		}
		got, err := coalesce.ReturnType(types)
		require.Equal(t, want == cty.NilType, err != nil, "%#v", types)
		require.True(t, err != nil || want.Equals(got), "%#v\nwant %#v\ngot  %#v", types, want, got)
		if got.IsListType() {
			lists++
		}
	})
	assert.Greater(t, lists, 50)
}

func TestContainsComparesNumbersAsGoCtyDoes(t *testing.T) {
	host := goCty()
	faster := stdlib.Accelerate(host)
	for _, a := range numbers {
		for _, b := range numbers {
			requireSame(t, `[contains([a], b), contains([[a]], [b])]`, host, faster, map[string]cty.Value{"a": a, "b": b})
		}
	}
}
