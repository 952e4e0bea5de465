package stdlib_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function/builtin"
	"github.com/ctymerge/go-cty-merge/stdlib"
)

// described returns a function that does just what f does, but is not f.
func described(f ctyfunction.Function) ctyfunction.Function {
	return f.WithNewDescriptions("The host's own words.", make([]string, len(f.Params())))
}

func TestNoFunctionOfAHostIsCalledOrReplacedUnasked(t *testing.T) {
	standard := goCty()
	names := slices.Sorted(maps.Keys(standard))
	require.Len(t, names, len(builtin.Names())+len([]string{"try", "can"}))
	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t}
		calls := 0
		host, isOriginal := table{}, map[string]bool{}
		for range 1 + g.upTo(12) {
			meaning := pick(g, names...)
			name := pick(g, "", "", "core::", "tm_") + pick(g, meaning, meaning, pick(g, names...))
			counted := guarded(standard[meaning], func([]cty.Value) error { calls++; return nil })
			host[name] = pick(g, standard[meaning], counted, described(standard[meaning]), ctystdlib.UpperFunc, ctyfunction.Function{})
			isOriginal[name] = host[name] == standard[meaning] && !strings.HasPrefix(meaning, "to")
		}
		before := maps.Clone(host)
		own := &hcl.EvalContext{Functions: host}
		child := (&hcl.EvalContext{Functions: host}).NewChild()
		faster := stdlib.Accelerate(host)
		stdlib.ReplaceBuiltins(own)
		stdlib.ReplaceBuiltins(child)

		require.Zero(t, calls)
		require.True(t, maps.Equal(before, host), "the host's table has changed")
		require.Len(t, faster, len(host))
		for name, f := range host {
			_, shadowed := child.Functions[name]
			require.Equal(t, isOriginal[name], faster[name] != f, name)
			require.Equal(t, isOriginal[name], own.Functions[name] != f, name)
			require.Equal(t, isOriginal[name], shadowed, name)
		}
	})
}

func TestAnOriginalKeepsItsMeaningUnderAnyName(t *testing.T) {
	host := table{"keys": ctystdlib.ValuesFunc, "core::distinct": ctystdlib.DistinctFunc, "tm_distinct": ctystdlib.DistinctFunc}
	faster := stdlib.Accelerate(host)
	assert.Empty(t, requireSame(t, `keys({ a = 1 })`, host, faster, nil).diags)
	assert.Contains(t, requireSame(t, `tm_distinct({})`, host, faster, nil).diags, "in tm_distinct")
	assert.Contains(t, requireSame(t, `core::distinct({})`, host, faster, nil).diags, "in core::distinct")
}

func TestReplaceBuiltinsRespectsShadowing(t *testing.T) {
	parent := (&hcl.EvalContext{Functions: table{"keys": ctystdlib.KeysFunc}}).NewChild()
	parent.Functions = table{"keys": ctystdlib.UpperFunc, "merge": ctystdlib.LowerFunc}
	ctx := parent.NewChild()
	stdlib.ReplaceBuiltins(ctx)
	assert.Equal(t, []string{"jsondecode"}, slices.Collect(maps.Keys(ctx.Functions)))
}

func TestAnAcceleratedFunctionTakesNewDescriptions(t *testing.T) {
	host := goCty()
	faster := vouchedFor(t, host)
	for name, f := range faster {
		assert.Equal(t, host[name].Description(), f.Description(), name)
		faster[name] = described(f)
	}
	assert.Empty(t, requireSame(t, `try(distinct(keys(merge({ a = 1 }, tomap({ b = 2 })))))`, host, faster, nil).diags)
	assert.Equal(t, host["merge"].Description(), stdlib.Accelerate(host)["merge"].Description(), "another table has them too")
}

func TestAccelerateMakesEachFunctionOnce(t *testing.T) {
	host := goCty()
	stdlib.Accelerate(host)
	copying := testing.AllocsPerRun(10, func() { _ = maps.Clone(host) })
	assert.LessOrEqual(t, testing.AllocsPerRun(10, func() { stdlib.Accelerate(host) }), copying)
}

func TestConcurrentScopes(t *testing.T) {
	var scopes sync.WaitGroup
	for range 4 {
		scopes.Go(func() {
			faster := stdlib.Accelerate(table{"shared_keys": ctystdlib.KeysFunc})
			assert.Equal(t, 1, observe(t, `shared_keys({ a = 1 })`, faster, nil).value.LengthInt())
		})
	}
	scopes.Wait()
}

func TestAccelerateAsSaysWhatDiffers(t *testing.T) {
	refusing := func([]cty.Value) error { return errors.New("this host refuses") }
	for _, c := range []struct {
		name string
		f    ctyfunction.Function
		want string
	}{
		{"keys", ctystdlib.ValuesFunc, "keys(cty.ObjectVal("},
		{"merge", guarded(ctystdlib.MergeFunc, refusing), "but fails: this host refuses"},
		{"lookup", ctystdlib.UpperFunc, "take none of the usual arguments"},
		{"can", goCty()["try"], "it differs on can(1)"},
		{"try", ctystdlib.UpperFunc, "takes an expression"},
		{"merge", goCty()["try"], "capsule"},
		{"merge", ctyfunction.Function{}, "zero"},
		{"upper", ctystdlib.UpperFunc, "expected one of can, chunklist"},
	} {
		_, err := stdlib.AccelerateAs(c.name, c.f)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestVouchingTwiceIsHarmless(t *testing.T) {
	host := goCty()
	twice := table{}
	for name, f := range vouchedFor(t, host) {
		var err error
		twice[name], err = stdlib.AccelerateAs(name, f)
		require.NoError(t, err)
	}
	assert.Empty(t, requireSame(t, `try(sort(keys(tomap({ b = 2 }))))`, host, twice, nil).diags)
}

func TestNewEvalContextAcceleratesAllThatItCan(t *testing.T) {
	functions := stdlib.NewEvalContext().Functions
	for name := range goCty() {
		params := functions[name].Params()
		if rest := functions[name].VarParam(); rest != nil {
			params = append(params, *rest)
		}
		boxed := slices.ContainsFunc(params, func(p ctyfunction.Parameter) bool { return p.Type.IsCapsuleType() })
		// The one parameter of jsondecode is a string, which needs no box.
		assert.True(t, boxed || name == "jsondecode", name)
		assert.False(t, functions[name] == goCty()[name], name)
	}
}
