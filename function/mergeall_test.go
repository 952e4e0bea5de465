package function_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function"
)

func TestMergeAllAgreesWithGoCty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t, clashes: true}
		sources := g.sources()
		if ty := cty.Map(g.ty(2)); g.oneIn(3) {
			for i := range sources {
				sources[i] = g.ofType(ty)
			}
		}
		if g.oneIn(2) {
			for i := range sources {
				if !sources[i].IsNull() { // go-cty drops the marks of a null
					sources[i] = g.marked(sources[i])
				}
			}
		} else {
			nested, err := function.MergeAll(g.nested(sources)...)
			require.NoError(g, err)
			plain, _ := function.MergeAll(sources...)
			requireIdentical(g, plain, nested)
		}
		got, err := function.MergeAll(sources...)
		require.NoError(g, err)
		if want, err := ctystdlib.Merge(sources...); err == nil {
			requireIdentical(g, want, got)
		}
	})
}

func TestMergeAllBlamesTheRightArgument(t *testing.T) {
	_, err := function.MergeAll(null, cty.EmptyObjectVal, tuple(null, tuple(num(1))))
	assert.Equal(t, 2, argIndex(t, err))
	assert.EqualError(t, err, "at [1][0]: expected a map, an object or a list of them, but found a number")
}
