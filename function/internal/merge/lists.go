package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fingerprint"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// openList is a held list, ready to be read.
type openList struct {
	walk.List
	from    *item
	sources []int32 // of each element, if they are not all that of from
}

// element returns the item for one element.
func (l *openList) element(i int) item {
	return l.from.child("", l.At(i), l.from.directives.ofElement(i))
}

func totalLength(lists []openList) (total int) {
	for l := range lists {
		total += lists[l].Len()
	}
	return total
}

// pick returns element i of a list, which is going into the result as it is.
func (f *fold) pick(l *openList, i int, element cty.Value) cty.Value {
	source := l.from.source
	if l.sources != nil {
		source = l.sources[i]
	}
	f.observer.passed("", item{value: element, source: source, directives: l.from.directives.ofElement(i)}, marks.Set{})
	return element
}

// mergeLists combines the held lists by the strategy of the place.
func (f *fold) mergeLists(p *place) cty.Value {
	c := f.open(p, p.depth)
	defer f.close(c)
	lists, known := f.openLists(p, c)
	if !known {
		return f.unknown(p)
	}
	ty := f.collectionType(p.held)

	var elements []cty.Value
	if strategy := p.policy.Lists; strategy.pick != nil {
		if n := f.leadingSets(p.held); 1 < n && n < len(lists) {
			lists, known = f.joinSets(p, lists, n)
		}
		if known {
			elements, known = strategy.pick(f, c, lists)
		}
	} else {
		c.reserve(totalLength(lists))
		if known = strategy.pair(f, p, c, lists); known {
			f.observer.paired(c.marks)
			elements = f.mergeElements(c)
		}
	}
	if !known {
		return f.unknown(p)
	}
	merged := f.call.Build.Sequence(ty, elements)
	if ty.IsSetType() && !merged.Type().IsSetType() && !f.call.Read.IsWhollyKnown(merged) {
		return f.unknown(p) // it may yet be a set, in another order
	}
	return c.marks.Apply(f.settle(p, merged))
}

// openLists returns false if it is not known which elements the held lists have.
func (f *fold) openLists(p *place, c *container) (lists []openList, known bool) {
	lists = make([]openList, len(p.held))
	for i := range lists {
		from := &p.held[i]
		if !p.isSure(i) {
			return nil, false
		}
		f.blame(from)
		v := c.marks.Take(from.value)
		// Whether sets stay a set depends on their types, and so does their order.
		if ty := v.Type(); ty.IsSetType() && !f.call.Build.IsExact(ty) && !f.call.Read.IsWhollyKnown(v) {
			return nil, false
		}
		if lists[i].List, known = f.call.Read.List(v); !known {
			return nil, false
		}
		lists[i].from, c.expected = from, max(c.expected, lists[i].Len())
	}
	// A patch never reaches into a list that has nothing to merge with, so the
	// first list stands as it was written.
	p.held[0].patch = false
	return lists, true
}

// collectionType returns the map, list or set type that all the items have, or
// cty.NilType.
func (f *fold) collectionType(items []item) cty.Type {
	for i := range items {
		if !items[i].value.Type().IsCollectionType() {
			return cty.NilType
		}
	}
	return f.call.Build.Common(len(items), func(i int) cty.Type { return items[i].value.Type() })
}

func (f *fold) settle(p *place, merged cty.Value) cty.Value {
	return f.call.Settle(merged, len(p.held), func(i int) cty.Value { return p.held[i].value })
}

// leadingSets counts the sets of one type that some lists begin with.
func (f *fold) leadingSets(lists []item) (n int) {
	ty := lists[0].value.Type()
	for ty.IsSetType() && n < len(lists) && f.call.Build.Same(ty, lists[n].value.Type()) {
		n++
	}
	return n
}

// joinSets makes one set of the first n lists. A fold does so before they meet the
// rest, which gives them another order and no duplicates.
func (f *fold) joinSets(p *place, lists []openList, n int) (_ []openList, known bool) {
	var elements []cty.Value
	var sources []int32
	for l := range lists[:n] {
		elements = lists[l].AppendTo(elements)
		sources = append(sources, slices.Repeat([]int32{lists[l].from.source}, lists[l].Len())...)
	}
	var picked []cty.Value
	c := f.open(p, p.depth)
	f.unobserved(func() { picked, known = p.policy.Lists.pick(f, c, slices.Clone(lists[:n])) })
	if f.close(c); !known {
		return nil, false
	}
	joined := &lists[n-1]
	if joined.List, known = f.call.Read.List(f.call.Build.Sequence(joined.from.value.Type(), picked)); !known {
		return nil, false
	}
	for _, at := range fingerprint.Positions(&f.call.Read, &joined.List, elements) {
		joined.sources = append(joined.sources, sources[at])
	}
	return lists[n-1:], true
}

// mergeElements merges each group of c.
func (f *fold) mergeElements(c *container) []cty.Value {
	elements := make([]cty.Value, 0, len(c.groups))
	for n := range c.groups {
		if out := f.mergeAt(c, paths.Index(len(elements), false), c.gather(n)); !out.absent {
			elements = append(elements, out.value)
		}
	}
	return elements
}
