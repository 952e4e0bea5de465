package function_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// change is one key of a source of deepset, from some step on, and its value.
type change struct {
	steps []string
	value cty.Value
}

func (c change) creates() bool { return !slices.Contains(c.steps, "*") }

// plainSet is the meaning of deepset for one source, apart from types. A missing value is
// cty.NilVal. It returns false where the call must fail.
func plainSet(v cty.Value, changes []change) (_ cty.Value, ok bool) {
	absent := v == cty.NilVal || v.IsNull()
	switch {
	case slices.ContainsFunc(changes, func(c change) bool { return len(c.steps) == 0 }):
		return changes[0].value, len(changes) == 1
	case len(changes) == 0 || (absent && !slices.ContainsFunc(changes, change.creates)):
		return v, true
	case absent:
		v = cty.EmptyObjectVal
	case !v.CanIterateElements() || v.Type().IsSetType():
		return v, false
	}
	children := map[string]cty.Value{}
	for i, child := range v.AsValueSlice() {
		children[strconv.Itoa(i)] = child
	}
	if isObject(v.Type()) {
		clear(children)
		maps.Copy(children, v.AsValueMap())
	}
	below := map[string][]change{}
	for _, c := range changes {
		step, rest := c.steps[0], change{c.steps[1:], c.value}
		_, there := children[step]
		switch {
		case step == "*":
			for key := range children {
				below[key] = append(below[key], rest)
			}
		case !there && isList(v.Type()):
			return v, false
		case there || c.creates():
			below[step] = append(below[step], rest)
		}
	}
	for key := range below {
		if children[key], ok = plainSet(children[key], below[key]); !ok {
			return v, false
		}
	}
	if isObject(v.Type()) {
		return cty.ObjectVal(children), true
	}
	elements := make([]cty.Value, len(children))
	for i := range elements {
		elements[i] = children[strconv.Itoa(i)]
	}
	return tuple(elements...), true
}

func TestDeepSetIsItsPlainDefinition(t *testing.T) {
	check(t, func(g gen) bool {
		v := g.object(3)
		sources := g.changes(v)
		g.Logf("value and changes:%s%s", show{v}, show(sources))
		got, err := function.DeepSet(v, sources...)
		for _, from := range sources {
			var changes []change
			for path, value := range from.AsValueMap() {
				changes = append(changes, change{strings.Split(path, "."), value})
			}
			var ok bool
			if v, ok = plainSet(v, changes); !ok {
				require.Error(g, err)
				return false
			}
		}
		require.NoError(g, err)
		require.Equal(g, data(v), data(got))
		return true
	})
}

func TestWhatIsOnNoPathIsNotRebuilt(t *testing.T) {
	v := cty.ObjectVal(map[string]cty.Value{"a": num(1), "large": cty.ObjectVal(numbered(1000, under("b", num(1))))})
	assert.Less(t, testing.AllocsPerRun(3, func() { _, _ = function.DeepSet(v, under("a", num(2))) }), 50.0)
}
