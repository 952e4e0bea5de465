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
	element := l.from.element(i, l.At(i))
	if l.sources != nil {
		element.source = l.sources[i]
	}
	return element
}

func totalLength(lists []openList) (total int) {
	for l := range lists {
		total += lists[l].Len()
	}
	return total
}

// pick returns the value of an element that is going into the result as it is.
func (f *fold) pick(element item) cty.Value {
	f.observer.passed("", element, marks.Set{})
	return element.value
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
	c.order = f.newOrder(p)

	var elements []cty.Value
	if p.policy.Lists.pick != nil {
		elements, known = f.pickElements(p, c, lists)
	} else {
		elements, known = f.mergeElements(p, c, lists)
	}
	if !known {
		return f.unknown(p)
	}
	merged := f.call.Build.Sequence(ty, elements)
	if ty.IsSetType() && !merged.Type().IsSetType() && !f.call.Read.IsWhollyKnown(merged) {
		return f.unknown(p) // it may yet be a set, in another order
	}
	return c.marks.Apply(f.unknownIfTypeOpen(p, merged))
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
		elements, known := f.call.Read.List(v)
		if !known {
			return nil, false
		}
		lists[i] = openList{List: elements, from: from}
		c.keys.Expected = max(c.keys.Expected, elements.Len())
	}
	// A patch never reaches into a list that has nothing to merge with, so the
	// first list stands as it was written.
	p.held[0].isPatch = false
	return lists, true
}

// pickElements returns the elements of the result, where none is merged with another.
func (f *fold) pickElements(p *place, c *container, lists []openList) (_ []cty.Value, known bool) {
	// If all are sets, building the result joins them.
	if n := f.leadingSets(p.held); 1 < n && n < len(lists) {
		joined, known := f.joinSets(p, lists[:n])
		if !known {
			return nil, false
		}
		lists = lists[n-1:]
		lists[0] = joined
	}
	return p.policy.Lists.pick(f, c, lists)
}

// mergeElements returns the elements of the result, each merged from one group.
func (f *fold) mergeElements(p *place, c *container, lists []openList) (_ []cty.Value, known bool) {
	c.reserve(totalLength(lists))
	if !p.policy.Lists.pair(f, p, c, lists) {
		return nil, false
	}
	if !p.ignored {
		f.observer.paired(c.marks)
	}
	elements := make([]cty.Value, 0, len(c.groups))
	for n := range c.groups {
		out := f.mergeAt(c, paths.Index(len(elements), false), c.gather(c.order.nth(n)))
		if !out.deleted {
			elements = append(elements, out.value)
		}
	}
	return elements, true
}

// collectionType returns the map, list or set type that all the items have, or
// cty.NilType.
func (f *fold) collectionType(items []item) cty.Type {
	for i := range items {
		if !items[i].value.Type().IsCollectionType() {
			return cty.NilType
		}
	}
	return f.commonType(items)
}

// commonType returns the type that all the items have, or cty.NilType.
func (f *fold) commonType(items []item) cty.Type {
	return f.call.Build.Common(len(items), func(i int) cty.Type { return items[i].value.Type() })
}

// unknownIfTypeOpen is the method of call.Call, for a value made from the held items.
func (f *fold) unknownIfTypeOpen(p *place, merged cty.Value) cty.Value {
	return f.call.UnknownIfTypeOpen(merged, len(p.held), func(i int) cty.Value { return p.held[i].value })
}

// leadingSets counts the sets of one type that some lists begin with.
func (f *fold) leadingSets(lists []item) (n int) {
	ty := lists[0].value.Type()
	for ty.IsSetType() && n < len(lists) && f.call.Build.Same(ty, lists[n].value.Type()) {
		n++
	}
	return n
}

// joinSets makes one set of several. A plain fold does so before they meet the next
// list, which gives their elements another order and no duplicates.
func (f *fold) joinSets(p *place, sets []openList) (joined openList, known bool) {
	var elements []cty.Value
	var sources []int32
	for l := range sets {
		elements = sets[l].AppendTo(elements)
		sources = append(sources, slices.Repeat([]int32{sets[l].from.source}, sets[l].Len())...)
	}
	var picked []cty.Value
	c := f.open(p, p.depth)
	f.unobserved(func() { picked, known = p.policy.Lists.pick(f, c, slices.Clone(sets)) })
	f.close(c)
	if !known {
		return openList{}, false
	}

	joined.from = sets[len(sets)-1].from
	joined.List, known = f.call.Read.List(f.call.Build.Sequence(joined.from.value.Type(), picked))
	if !known {
		return openList{}, false
	}
	for _, at := range fingerprint.Positions(&f.call.Read, &joined.List, elements) {
		joined.sources = append(joined.sources, sources[at])
	}
	return joined, true
}
