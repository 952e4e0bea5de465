package function_test

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

func TestADiffIsEmptyExactlyForTheSameData(t *testing.T) {
	check(t, func(g gen) bool {
		options, before, after := g.goDiffCall()
		diff, err := function.DeepDiff(options, before, after)
		if err != nil {
			return false
		}
		require.Equal(g, fold{options}.sameUnlessIgnored(site{}, before, after), diff.LengthInt() == 0, "diff:%s", show{diff})
		return true
	})
}

// goDiffCall is diffCall for a direct call. It leaves out the options under which keys
// or elements pair although they are not the same data.
func (g gen) goDiffCall() (_ function.MergeOptions, before, after cty.Value) {
	var o goOptions
	args := g.diffCall()
	require.True(g, o.read("deepdiff", args[0]))
	options := o.merge()
	before, after = args[1], args[2]
	if options.Decode != "" {
		before = decode(g, before.AsString())
	}
	options.Decode = ""
	options.IgnoreCase = false
	if options.Lists == function.ListsByKey || options.Rules != nil {
		options.Ignore = nil
	}
	g.Logf("options: %+v\nvalues:%s", options, show{before, after})
	return options, before, after
}

func TestApplyingADiffGivesAfter(t *testing.T) {
	check(t, func(g gen) bool {
		options, before, after := g.goDiffCall()
		options.Ignore = nil
		diff, err := function.DeepDiff(options, before, after)
		if err != nil {
			return false
		}
		got := applyDiff(before, diff.AsValueSlice(), 0)
		require.True(g, fold{options}.same(after, got), "diff, and what it gives:%s", show{diff, got})
		return true
	})
}

// applyDiff applies the entries whose paths go through v, which lies so many steps down.
func applyDiff(v cty.Value, entries []cty.Value, depth int) cty.Value {
	var steps []string
	below := map[string][]cty.Value{}
	for _, entry := range entries {
		path := entry.GetAttr("path").AsValueSlice()
		if len(path) == depth {
			return entry.GetAttr("after")
		}
		step := path[depth].AsString()
		if below[step] == nil {
			steps = append(steps, step)
		}
		below[step] = append(below[step], entry)
	}
	// take removes the entry that makes some change to a child, if there is one.
	take := func(step, change string) (cty.Value, bool) {
		for i, entry := range below[step] {
			if entry.GetAttr("change").AsString() == change && entry.GetAttr("path").LengthInt() == depth+1 {
				below[step] = slices.Delete(below[step], i, i+1)
				return entry.GetAttr("after"), true
			}
		}
		return cty.NilVal, false
	}
	switch {
	case len(entries) == 0:
		return v
	case isObject(v.Type()):
		attrs := map[string]cty.Value{}
		maps.Copy(attrs, v.AsValueMap())
		for _, key := range steps {
			if _, removed := take(key, "removed"); removed {
				delete(attrs, key)
			} else {
				attrs[key] = applyDiff(attrs[key], below[key], depth+1)
			}
		}
		return cty.ObjectVal(attrs)
	}
	var elements []cty.Value
	for i, element := range v.AsValueSlice() {
		if _, removed := take(strconv.Itoa(i), "removed"); !removed {
			elements = append(elements, element)
		}
	}
	for _, step := range steps { // which are in order
		i, _ := strconv.Atoi(step)
		if added, ok := take(step, "added"); ok {
			elements = slices.Insert(elements, i, added)
		} else if len(below[step]) > 0 {
			elements[i] = applyDiff(elements[i], below[step], depth+1)
		}
	}
	return tuple(elements...)
}
