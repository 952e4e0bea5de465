package function_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// holds reports whether a source has a leaf at the end of some keys. An element may
// have any index, since lists are combined.
func holds(f fold, source cty.Value, path cty.Path, leaf cty.Value) bool {
	switch ty := source.Type(); {
	case len(path) == 0 && !leaf.IsNull() && leaf.CanIterateElements():
		// What is empty now may have had keys or elements that were deleted.
		return !source.IsNull() && isObject(ty) == isObject(leaf.Type()) && isList(ty) == isList(leaf.Type())
	case len(path) == 0:
		return source.RawEquals(leaf)
	case source.IsNull() || !source.CanIterateElements():
		return false
	}
	step, isKey := path[0].(cty.GetAttrStep)
	for key, child := range source.Elements() {
		if isKey == isObject(source.Type()) && (!isKey || f.sameKey(key.AsString(), step.Name)) && holds(f, child, path[1:], leaf) {
			return true
		}
	}
	return false
}

func TestOriginsNameASourceThatHoldsTheLeaf(t *testing.T) {
	check(t, func(g gen) bool {
		options, sources := g.goMergeCall()
		options.Lines = false // they have a test of their own
		merged, mergeErr := function.DeepMergeWith(options, sources...)
		origins, err := function.MergeOrigins(options, sources...)
		if require.Equal(g, mergeErr, err); err != nil {
			return false
		}
		var compare func(v, origin cty.Value, path cty.Path)
		compare = func(v, origin cty.Value, path cty.Path) {
			if len(path) == 0 || (!v.IsNull() && v.CanIterateElements() && v.LengthInt() > 0) {
				require.Equal(g, isObject(v.Type()), origin.Type().IsObjectType(), "merge and origins:%s", show{merged, origins})
				require.Equal(g, v.LengthInt(), origin.LengthInt())
				children := v.AsValueSlice()
				for key, child := range origin.Elements() {
					next := path.Index(key)
					if key.Type() == cty.String {
						next = path.GetAttr(key.AsString())
					}
					compare(children[0], child, next)
					children = children[1:]
				}
				return
			}
			var n int
			if options.Names != nil {
				n = slices.Index(options.Names, origin.AsString())
			} else {
				n, _ = strconv.Atoi(data(origin))
			}
			source := sources[n]
			if source.Type() == cty.String {
				source = decode(g, source.AsString())
			}
			require.True(g, holds(fold{options}, source, path, v), "at %#v. Merge and origins:%s", path, show{merged, origins})
		}
		compare(merged, origins, nil)
		return true
	})
}
