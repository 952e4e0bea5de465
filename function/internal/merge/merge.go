// Package merge is the engine behind the shallow merge, the deep merge, the
// conflict report and origins.
//
// A deep merge means a left fold over the sources, but folding whole values
// would rebuild a subtree once for each source. So the engine goes level by
// level instead. It groups what all the sources hold under one key (a
// container), folds only the decisions about that group (a place), and opens
// the values that are left standing all at once. Shallow and overlay are
// shortcuts past it, for where there is nothing to decide.
package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/fingerprint"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// Deep returns the deep merge of some objects.
func Deep(c *call.Call, settings *Settings, sources *source.List) cty.Value {
	return deep(c, settings, sources, nobody{})
}

func deep(c *call.Call, settings *Settings, sources *source.List, o observer) cty.Value {
	if settings.isPlain() {
		if result, ok := mergeByOverlay(c, settings.MaxDepth, sources, o); ok {
			return result
		}
		c.Budget.NextStage()
	}
	return newFold(c, settings, sources, o).run()
}

// fold holds what is the same at every path of one merge. What differs from path
// to path is in a place, which its methods take as an argument.
type fold struct {
	settings *Settings
	call     *call.Call
	sources  *source.List
	observer observer

	fingerprints fingerprint.Writer
	narrowing    bool // inside the merge that reachableMarks makes

	spare       []*container
	left, right []byte // scratch for fingerprints and folded keys
	matches     []int  // scratch for the rules that match a path
}

func newFold(c *call.Call, settings *Settings, sources *source.List, o observer) *fold {
	return &fold{
		settings: settings, call: c, sources: sources, observer: o,
		fingerprints: fingerprint.Writer{Read: &c.Read, EmptyAsNull: settings.EmptyAsNull},
	}
}

// item is what one source holds at one place.
type item struct {
	value      cty.Value   // with its marks, and without directives
	key        string      // as this source spells it
	directives *directives // nil if there were none in the value
	source     int32
	secret     bool // it lies under a mark
	patch      bool // its nulls may be deletions
	maybe      bool // because of an unknown value, it may not be there at all
}

const noSource = -1

// emptyItem adds no keys.
var emptyItem = item{value: cty.EmptyObjectVal, source: noSource}

// child returns the item for a value inside this one.
func (it *item) child(key string, v cty.Value, d *directives) item {
	return item{value: v, key: key, directives: d, source: it.source, secret: it.secret || it.value.IsMarked(), patch: it.patch, maybe: it.maybe}
}

// run merges the sources.
func (f *fold) run() cty.Value {
	root := f.root()
	only := &root.held[0]
	if len(root.held) == 1 && !only.patch && !f.settings.IgnoreCase {
		f.observer.passed("", *only, marks.Set{})
		return f.sources.Marks.Apply(only.value)
	}
	f.observer.begin()
	result := f.mergeObjects(root)
	f.observer.built("", result, root.held[len(root.held)-1].source)
	return f.sources.Marks.Apply(result)
}

// root returns the place of the sources themselves, where there is little to
// decide: nulls are skipped, and whatever is left is opened.
func (f *fold) root() *place {
	sources := f.sources.All()
	items := make([]item, 0, len(sources)+1)
	for n, s := range sources {
		if !s.Value.IsNull() {
			items = append(items, item{value: s.Value, source: int32(n), secret: s.Secret, patch: f.settings.deletes && n > 0})
		}
	}
	if f.settings.Directives {
		f.readDirectives(items)
	}

	p := &place{policy: f.settings.base, state: f.settings.matcher.Start(), held: items, opens: true, combined: true}
	start, counted := 0, true
	for i := range items {
		items[i].maybe = kind.MayBeNull(items[i].value)
		// After an unknown list, it is not known whether a source is the first.
		if items[i].orders() == replacing && !items[i].maybe && counted {
			if i > start && f.settings.canFail() { // as in release
				p.held = items[start:i]
				f.unobserved(func() { f.mergeObjects(p) })
			}
			start = i
		}
		counted = counted && sources[items[i].source].Value.Type() != cty.DynamicPseudoType
	}
	if start > 0 {
		f.observer.replacedSources(items[:start], &items[start])
		p.held = items[start:]
	}
	if !slices.ContainsFunc(p.held, func(it item) bool { return !it.maybe }) {
		p.held = append(p.held, f.nothing())
	}
	p.contested = len(p.held) > 1
	return p
}

// nothing returns the merge of sources that are all null. It is a map if they are all of
// one type that stays a map, so that the type of a result is certain from theirs.
func (f *fold) nothing() item {
	sources := f.sources.All()
	if len(sources) == 0 || !IsPlainMap(sources[0].Value.Type()) || f.settings.Directives ||
		slices.ContainsFunc(sources, func(s source.Source) bool { return !sources[0].Value.Type().Equals(s.Value.Type()) }) {
		return emptyItem
	}
	return item{value: cty.MapValEmpty(sources[0].Value.Type().ElementType()), source: noSource}
}

// blame makes the source of an item the one that a fault points at.
func (f *fold) blame(it *item) {
	if it.source != noSource {
		f.sources.Blame(int(it.source))
	}
}

// mention returns the source of an item as an argument of fault.Raise.
func (f *fold) mention(it *item) fault.Source { return f.sources.Mention(int(it.source)) }
