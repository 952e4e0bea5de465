// Package merge is the engine behind the shallow merge, the deep merge and the
// conflict report.
//
// A deep merge means a left fold over the sources, but folding whole values
// would rebuild a subtree once for each source. So the engine goes level by
// level instead. It groups what all the sources hold under one key (a
// container), folds only the decisions about that group (a place), and opens
// the values that are left standing all at once. Shallow and overlay are
// shortcuts past it, for where there is nothing to decide.
package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// merger is the state of one merge.
type merger struct {
	settings
	w       *value.Walk
	sources source.Sources
	prints  value.Fingerprinter
	report  *report // nil unless the result is the conflict report

	narrowing bool // inside the merge that reach makes

	spare       []*container
	left, right []byte // scratch for fingerprints and folded keys
	matches     []int  // scratch for the rules that match a path
}

// item is what one source holds at one place.
type item struct {
	value  cty.Value // with its marks
	key    string    // as this source spells it
	source int32
	secret bool // it lies under a mark
	patch  bool // its nulls may be deletions
	maybe  bool // because of an unknown value, it may not be there at all
}

// emptyItem adds no keys, and comes from no source.
var emptyItem = item{value: cty.EmptyObjectVal, source: -1}

// child returns the item for a value inside this one.
func (it *item) child(key string, v cty.Value) item {
	child := *it
	child.key, child.value, child.secret = key, v, it.secret || it.value.IsMarked()
	return child
}

// Deep returns the deep merge of the objects in args, the first of which is
// argument firstArg of the call. Errors in the options are blamed on w.Arg.
func Deep(w *value.Walk, options *Options, args []cty.Value, firstArg int) cty.Value {
	settings := options.compile(w)
	if !settings.looksBack && settings.base.lists == defaults.lists && settings.rules == nil && !w.Careful() {
		if result, ok := mergeByOverlay(w, settings.maxDepth, args, firstArg); ok {
			return result
		}
	}
	return newMerger(w, settings, source.Objects(w, args, firstArg)).run()
}

func newMerger(w *value.Walk, settings settings, sources source.Sources) *merger {
	return &merger{
		settings: settings,
		w:        w,
		sources:  sources,
		prints:   value.Fingerprinter{Walk: w, EmptyAsNull: settings.emptyAsNull},
	}
}

// run merges the sources. They are the one place with nothing to decide: nulls
// are skipped, and whatever is left is opened.
func (m *merger) run() cty.Value {
	root := place{merger: m, policy: m.base, state: m.patterns.Start(), opens: true, combined: true}
	root.held = make([]item, 0, len(m.sources.List)+1)
	anySure := false
	for i, s := range m.sources.List {
		if s.Value.IsNull() {
			continue
		}
		it := item{value: s.Value, source: int32(i), secret: s.Secret, patch: m.deletes && i > 0, maybe: value.MayBeNull(s.Value)}
		root.held = append(root.held, it)
		anySure = anySure || !it.maybe
	}
	if !anySure {
		root.held = append(root.held, emptyItem)
	}
	result := root.held[0].value
	if len(root.held) > 1 || root.held[0].patch || m.ignoreCase {
		result = root.mergeObjects()
	}
	return m.sources.Marks.Apply(result)
}

// blame makes the argument that an item came from the one that errors name.
func (m *merger) blame(it *item) {
	if m.w.Careful() && it.source >= 0 {
		m.w.Arg = m.sources.List[it.source].Arg()
	}
}
