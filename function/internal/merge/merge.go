// Package merge is the engine behind the shallow merge, the deep merge, the
// conflict report, origins and the diff.
//
// A deep merge means a left fold over the sources, but folding whole values
// would rebuild a subtree once for each source. So the engine goes level by
// level instead. To merge { a = { x = 1 }, b = 1 } and { a = { y = 2 }, b = 2 }:
//
//  1. mergeObjects opens both, and groups their attributes by key in a container.
//  2. mergeAt gives each group a place, where its items meet one by one. For each,
//     decide says what it does to the value so far.
//  3. At b the later item wins, so that is the result. At a the two are held
//     together, and go to mergeObjects, which is step 1 again.
//
// Shallow and overlay are shortcuts past all that, for where there is nothing to decide.
package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/fingerprint"
	"github.com/ctymerge/go-cty-merge/function/internal/keyed"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// Deep returns the deep merge of some objects.
func Deep(c *call.Call, settings *Settings, sources *source.List) cty.Value {
	return deep(c, settings, sources, noopObserver{})
}

func deep(c *call.Call, settings *Settings, sources *source.List, o observer) cty.Value {
	// A careful run must check the sources for additions from first to last.
	needsOrder := c.Careful && settings.refusesAdditions
	if settings.isPlain() && !needsOrder {
		if result, ok := mergeByOverlay(c, settings, sources, o); ok {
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
	keys         keyed.Reader
	ignoring     ignoreFilter

	// dropsLosers is true if a value that loses leaves no trace in the result, so that
	// an unknown need not take its marks.
	dropsLosers bool
	// narrowing is true inside the merge that reachableMarks makes.
	narrowing bool

	spare       []*container
	left, right []byte // scratch for fingerprints
	spelled     []byte // scratch for a key as patterns spell it
	matches     []int  // scratch for the rules that match a path
}

func newFold(c *call.Call, settings *Settings, sources *source.List, o observer) *fold {
	f := &fold{
		settings:     settings,
		call:         c,
		sources:      sources,
		observer:     o,
		fingerprints: fingerprint.Writer{Read: &c.Read, EmptyAsNull: settings.EmptyAsNull},
		dropsLosers:  !settings.needsEarlierValues(),
	}
	f.keys = keyed.Reader{Fingerprints: &f.fingerprints, IgnoreCase: settings.IgnoreCase}
	f.ignoring.fold = f
	return f
}

// run merges the sources.
func (f *fold) run() cty.Value {
	items := f.sourceItems()
	if f.settings.refusesAdditions {
		f.checkAdditions(items)
	}
	root := f.root(items)
	last := &root.held[len(root.held)-1]
	// Even one source must be opened to delete its nulls, or to check the case of its keys.
	if len(root.held) == 1 && !last.isPatch && !f.settings.IgnoreCase {
		f.observer.passed("", *last, marks.Set{})
		return f.sources.Marks.Apply(last.value)
	}
	f.observer.begin()
	result := f.mergeObjects(root)
	f.observer.built("", result, last.origin())
	return f.sources.Marks.Apply(result)
}

// sourceItems returns an item for each source that is not null.
func (f *fold) sourceItems() []item {
	sources := f.sources.All()
	items := make([]item, 0, len(sources)+1)
	for n, s := range sources {
		if s.Value.IsNull() {
			continue
		}
		items = append(items, item{
			value:    s.Value,
			position: s.Position,
			source:   int32(n),
			secret:   s.Secret,
			isPatch:  f.settings.nullsDelete && n > 0,
		})
	}
	if f.settings.Directives {
		f.readDirectives(items)
	}
	for i := range items {
		items[i].mayBeAbsent = kind.MayBeNull(items[i].value)
	}
	return items
}

// root returns the place of the sources themselves, where there is little to
// decide: they are all opened, unless one says to replace those before it.
func (f *fold) root(items []item) *place {
	p := &place{policy: f.settings.base, state: f.settings.matcher.Start(), opensObjects: true, combined: true}
	p.ignored = f.isIgnored()
	start := 0
	for i := range items {
		if items[i].orders() == replacing && !items[i].mayBeAbsent {
			p.held = items[start:i]
			if i > start && f.settings.canFail() { // as in dropHeld
				f.unobserved(func() { f.mergeObjects(p) })
			}
			start = i
		}
		// After an unknown list, it is not known whether a source is the first, in which
		// a directive is only data.
		if f.sources.All()[items[i].source].Value.Type() == cty.DynamicPseudoType {
			break
		}
	}
	if start > 0 && !p.ignored {
		f.observer.replacedSources(items[:start], &items[start])
	}
	p.held = items[start:]
	hasCertainSource := slices.ContainsFunc(p.held, func(it item) bool { return !it.mayBeAbsent })
	if !hasCertainSource {
		p.held = append(p.held, f.mergeOfNulls())
	}
	p.contested = len(p.held) > 1
	return p
}

// mergeOfNulls returns the merge of sources that are all null. It is a map if they are all of
// one type that stays a map, so that the type of a result is certain from theirs.
func (f *fold) mergeOfNulls() item {
	sources := f.sources.All()
	if len(sources) == 0 || f.settings.Directives {
		return emptyItem
	}
	ty := sources[0].Value.Type()
	isOtherType := func(s source.Source) bool { return !ty.Equals(s.Value.Type()) }
	if !IsPlainMap(ty) || slices.ContainsFunc(sources, isOtherType) {
		return emptyItem
	}
	return item{value: cty.MapValEmpty(ty.ElementType()), source: noSource}
}

// blame makes the source of an item the one that a fault points at.
func (f *fold) blame(it *item) {
	if it.source != noSource {
		f.sources.Blame(int(it.source))
	}
}

// mention returns the source of an item, and its line there, as an argument of fault.Raise.
func (f *fold) mention(it *item) fault.Source {
	mention := f.sources.Mention(int(it.source))
	mention.Line = it.position.EntryLine()
	return mention
}
