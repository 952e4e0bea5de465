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
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function"
)

// adds is the plain meaning of additions = "error": whether a later value brings or
// deletes something that the first lacks, where that is refused.
func (f fold) adds(s site, first, later cty.Value) bool {
	if first.IsNull() || later.IsNull() || !first.CanIterateElements() || first.LengthInt() == 0 {
		return false
	}
	switch {
	case isObject(first.Type()) && isObject(later.Type()):
		return f.addsKey(s, first, later)
	case isList(first.Type()) && isList(later.Type()):
		return f.addsElement(s, first, later)
	}
	return false
}

func (f fold) addsKey(s site, first, later cty.Value) bool {
	refused := f.at(s).Additions == function.AdditionsError
	attrs := first.AsValueMap()
	keys := slices.Sorted(maps.Keys(attrs))
	for key, attr := range later.AsValueMap() {
		at := slices.IndexFunc(keys, func(other string) bool { return f.sameKey(key, other) })
		switch {
		case key == "$patch" && f.directive(s, later) != "":
		case at < 0 && refused:
			return true
		case at >= 0 && f.directive(s, attr) != "delete" && f.adds(s.into(key, 1), attrs[keys[at]], attr):
			return true
		}
	}
	return false
}

func (f fold) addsElement(s site, first, later cty.Value) bool {
	o := f.at(s)
	elements := first.AsValueSlice()
	kept, deleted := f.sort(s, later)
	partner := func(i int, _ cty.Value) int { return i }
	switch o.Lists {
	case function.ListsByIndex:
		if first.Type().IsSetType() || later.Type().IsSetType() {
			return false
		}
	case function.ListsByKey:
		keys := f.distinctKeys(o.Key, elements)
		hasKey := func(v cty.Value) bool { return f.keysOf(o.Key, []cty.Value{v}) != nil }
		if keys == nil || slices.ContainsFunc(slices.Concat(kept, deleted), func(v cty.Value) bool { return !hasKey(v) }) {
			return false
		}
		partner = func(_ int, v cty.Value) int { return f.find(keys, f.keysOf(o.Key, []cty.Value{f.data(s, v)})[0]) }
	default:
		return false
	}
	for i, element := range slices.Concat(kept, deleted) {
		at := partner(i, element)
		switch {
		case at < 0 && o.Additions == function.AdditionsError:
			return true
		case at >= 0 && at < len(elements) && i < len(kept) && f.adds(s.into(strconv.Itoa(at), 0), elements[at], element):
			return true
		}
	}
	return false
}

// distinctKeys returns the keys of some elements, or nil unless each has one of its own.
func (f fold) distinctKeys(names []string, elements []cty.Value) (keys []cty.Value) {
	for _, element := range elements {
		key := f.keysOf(names, []cty.Value{element})
		if key == nil || f.find(keys, key[0]) >= 0 {
			return nil
		}
		keys = append(keys, key[0])
	}
	return keys
}

func (f fold) isIgnored(s site) bool {
	return slices.ContainsFunc(f.Ignore, func(pattern string) bool {
		steps := strings.Split(strings.ReplaceAll(pattern, "[*]", ".*"), ".")
		return f.matches(append(steps, "**"), s.path)
	})
}

func (f fold) sameUnlessIgnored(s site, a, b cty.Value) bool {
	return f.isIgnored(s) || f.same(f.withoutIgnored(s, a), f.withoutIgnored(s, b))
}

func (f fold) withoutIgnored(s site, v cty.Value) cty.Value {
	if v.IsNull() || !v.CanIterateElements() {
		return v
	}
	attrs := map[string]cty.Value{}
	for key, attr := range v.Elements() {
		if isObject(v.Type()) && !f.isIgnored(s.into(key.AsString(), 1)) {
			attrs[key.AsString()] = f.withoutIgnored(s.into(key.AsString(), 1), attr)
		}
	}
	if isObject(v.Type()) {
		return cty.ObjectVal(attrs)
	}
	var elements []cty.Value
	for i, element := range v.AsValueSlice() {
		if at := s.into(strconv.Itoa(i), 0); !f.isIgnored(at) {
			elements = append(elements, f.withoutIgnored(at, element))
		}
	}
	// What is ignored has no say in the order of a set.
	if v.Type().IsSetType() && !f.same(v, tuple(elements...)) {
		slices.SortFunc(elements, func(a, b cty.Value) int { return strings.Compare(data(a), data(b)) })
	}
	return tuple(elements...)
}

// Under the generator's usual options few merges get as far as this check.
func TestAdditionsAreRefusedExactlyWhenSomethingIsNew(t *testing.T) {
	refused := 0
	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t}
		options := function.MergeOptions{IgnoreCase: g.oneIn(4), Depth: pick(g, 0, 0, 1), Lists: pick(g, function.ListsReplace, function.ListsByKey, function.ListsByIndex)}
		if options.Lists == function.ListsByKey {
			options.Key = []string{"name"}
		}
		first := pick(g, g.object(3), under("k", g.namedObjects(2)))
		sources := []cty.Value{null, first, g.variant(first), pick(g, g.variant(first), under("k", g.namedObjects(1)), null)}
		want, err := function.DeepMergeWith(options, sources...)
		if err != nil {
			return
		}
		options.Additions = function.AdditionsError
		g.Logf("options: %+v\nsources:%s", options, show(sources))
		isNew := slices.ContainsFunc(sources[2:], func(later cty.Value) bool { return fold{options}.adds(site{}, first, later) })
		got, err := function.DeepMergeWith(options, sources...)
		require.Equal(g, isNew, err != nil, "error: %v", err)
		if isNew {
			refused++
		} else {
			requireIdentical(g, want, got)
		}
	})
	assert.Greater(t, refused, 200)
}
