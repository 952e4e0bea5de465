package function_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function"
)

// goMergeCall is mergeCall for a direct call.
func (g gen) goMergeCall() (function.MergeOptions, []cty.Value) {
	var o goOptions
	options, sources := g.mergeCall()
	require.True(g, o.read("deepmergewith", options), data(options))
	g.Logf("options: %+v\nsources:%s", o.merge(), show(sources))
	return o.merge(), sources
}

func TestDeepMergeIsALeftFold(t *testing.T) {
	check(t, func(g gen) bool {
		options, sources := g.goMergeCall()
		want, wantErr := fold{options}.run(sources)
		got, err := function.DeepMergeWith(options, g.nested(sources)...)
		if wantErr != nil {
			require.Error(g, err)
			return false
		}
		// A list that deletes an element counts as keyed from then on, even if it is left
		// empty. The plain fold sees only values, so it cannot remember that.
		if err != nil && strings.Contains(err.Error(), "lacks the key") && options.Directives && strings.Contains(show(sources).String(), "delete") {
			return false
		}
		require.NoError(g, err)
		requireIdentical(g, want, got)
		return true
	})
}

// A rule that changes nothing takes a merge off the shortcut for the defaults.
func TestShortcutEqualsTheEngine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t, clashes: true}
		sources := g.eachArg("deepmerge", g.args("deepmerge"), g.marked)
		if g.oneIn(2) {
			sources = g.eachArg("deepmerge", sources, g.hidden)
		}
		g.Logf("sources:%s", show(sources))
		options, merge := function.MergeOptions{Depth: g.upTo(3)}, pick(g, function.DeepMergeWith, function.MergeOrigins)
		got, err := merge(options, sources...)
		require.NoError(g, err)
		options.Rules = []function.Rule{{Path: []string{"**"}, Conflicts: function.ConflictsLast}}
		want, err := merge(options, sources...)
		require.NoError(g, err)
		requireIdentical(g, want, got)
	})
}

func TestDeleteLeavesArraysAlone(t *testing.T) {
	patch := decode(t, `{"a": [null, {"b": null}]}`)
	got, err := function.DeepMergeWith(function.MergeOptions{Nulls: function.NullsDelete}, decode(t, `{"a": 1}`), patch)
	require.NoError(t, err)
	requireIdentical(t, patch, got)
}

func decode(t require.TestingT, text string) cty.Value {
	v, err := function.JSONDecode(str(text))
	require.NoError(t, err)
	return v
}

// Without deletions, which are reported but are no conflict, the report is
// empty exactly when a merge that forbids conflicts succeeds.
func TestReportIsEmptyWithoutConflicts(t *testing.T) {
	check(t, func(g gen) bool {
		options, sources := g.goMergeCall()
		options.Rules, options.Directives = nil, false
		if options.Nulls == function.NullsDelete {
			options.Nulls = function.NullsSkip
		}
		// Under "error" the later value wins where it is ignored, and may then meet others.
		if options.Ignore != nil && options.Conflicts == function.ConflictsFirst {
			options.Conflicts = function.ConflictsLast
		}
		report, err := function.MergeConflicts(options, sources...)
		if options.Conflicts != function.ConflictsError {
			_, foldErr := fold{options}.run(sources)
			require.Equal(g, foldErr != nil, err != nil, "the report's error: %v", err)
		}
		if err != nil {
			return false
		}
		options.Conflicts = function.ConflictsError
		_, foldErr := fold{options}.run(sources)
		require.Equal(g, foldErr != nil, report.LengthInt() > 0, "report:%s", show{report})
		return true
	})
}

// At depth 1 the report can be worked out key by key.
func TestReportNamesWinnersAndLosers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t, clashes: true}
		sources := g.sources()
		options := function.MergeOptions{Depth: 1, Conflicts: pick(g, function.ConflictsLast, function.ConflictsFirst)}
		merged, err := function.DeepMergeWith(options, sources...)
		require.NoError(g, err)

		var want []cty.Value
		for key, kept := range merged.Elements() {
			var winner cty.Value
			var overridden []cty.Value
			for i, source := range sources {
				if source.IsNull() {
					continue
				}
				switch v, has := source.AsValueMap()[key.AsString()]; {
				case has && !(fold{}).same(v, kept):
					overridden = append(overridden, num(i))
				case has && (winner == cty.NilVal || options.Conflicts == function.ConflictsLast):
					winner = num(i)
				}
			}
			if overridden != nil {
				want = append(want, cty.ObjectVal(map[string]cty.Value{"path": tuple(key), "winner": winner, "overridden": tuple(overridden...)}))
			}
		}
		got, err := function.MergeConflicts(options, sources...)
		require.NoError(g, err)
		require.Equal(g, data(tuple(want...)), data(got))
	})
}

func TestUnionComparesNumbersAsGoCtyDoes(t *testing.T) {
	numbers := []cty.Value{
		cty.NumberFloatVal(0.1), cty.MustParseNumberVal("0.1"), cty.MustParseNumberVal("0.10000000000000001"),
		cty.Zero, cty.MustParseNumberVal("-0"), cty.NumberFloatVal(1e20), cty.MustParseNumberVal("1e20"),
		cty.MustParseNumberVal("9007199254740993"), cty.NumberFloatVal(9007199254740992), cty.PositiveInfinity, cty.NegativeInfinity,
	}
	for _, a := range numbers {
		for _, b := range numbers {
			got, err := function.DeepMergeWith(function.MergeOptions{Lists: function.ListsUnion}, under("l", tuple(a)), under("l", tuple(b)))
			require.NoError(t, err)
			assert.Equal(t, a.Equals(b).True(), got.GetAttr("l").LengthInt() == 1, "%#v and %#v", a, b)
		}
	}
}

func under(key string, v cty.Value) cty.Value { return cty.ObjectVal(map[string]cty.Value{key: v}) }

func TestDeepMergeBlamesTheRightArgument(t *testing.T) {
	one, two := under("a", num(1)), under("a", num(2))
	strict := function.MergeOptions{Conflicts: function.ConflictsError}

	_, err := function.DeepMergeWith(strict, one, tuple(one, two), one)
	assert.Equal(t, 2, argIndex(t, err))

	_, err = function.MakeDeepMergeFunc(strict).Call([]cty.Value{one, tuple(one, two), one})
	assert.Equal(t, 1, argIndex(t, err))

	_, err = function.DeepMergeWith(function.MergeOptions{Depth: -1}, one)
	assert.Equal(t, 0, argIndex(t, err))
	assert.EqualError(t, err, "depth must be 1 or more")
}

func TestMakeDeepMergeFunc(t *testing.T) {
	t.Run("keeps its own copy of the options", func(t *testing.T) {
		options := function.MergeOptions{Rules: []function.Rule{{Path: []string{"l"}, Lists: function.ListsAppend}}}
		f := function.MakeDeepMergeFunc(options)
		options.Rules[0].Path[0] = "other"
		got, err := f.Call([]cty.Value{under("l", tuple(num(1))), under("l", tuple(num(2)))})
		require.NoError(t, err)
		requireIdentical(t, under("l", tuple(num(1), num(2))), got)
	})
	t.Run("reports bad options on each call", func(t *testing.T) {
		_, err := function.MakeDeepMergeFunc(function.MergeOptions{Conflicts: "newest"}).Call(nil)
		assert.EqualError(t, err, `conflicts must be "last", "first" or "error", not "newest"`)
	})
}

// Each element gets an attribute of its own, by which it can be found in the result.
func TestEveryElementReachesTheResult(t *testing.T) {
	check(t, func(g gen) bool {
		options := function.MergeOptions{
			Lists:     pick(g, function.ListsAppend, function.ListsPrepend, function.ListsUnion, function.ListsByKey, function.ListsByKey),
			Conflicts: pick(g, function.ConflictsLast, function.ConflictsFirst),
			Nulls:     pick(g, function.NullsReplace, function.NullsSkip, function.NullsDelete),
		}
		if options.Lists == function.ListsByKey {
			options.Key = []string{pick(g, "name", "name", "misspelt")}
		}
		var sources []cty.Value
		var tracers []string
		for range 2 + g.upTo(1) {
			var elements []cty.Value
			for _, element := range g.namedObjects(1).AsValueSlice() {
				tracer := "tracer" + strconv.Itoa(len(tracers))
				tracers = append(tracers, tracer)
				attrs := element.AsValueMap()
				attrs[tracer] = cty.True
				elements = append(elements, cty.ObjectVal(attrs))
			}
			sources = append(sources, under("o", under("l", tuple(elements...))))
		}
		g.Logf("options: %+v\nsources:%s", options, show(sources))
		got, err := function.DeepMergeWith(options, sources...)
		if err != nil {
			return false
		}
		for _, tracer := range tracers {
			require.Contains(g, data(got), strconv.Quote(tracer))
		}
		return true
	})
}
