package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// mergeLists combines the held lists by the strategy of the place.
func (p *place) mergeLists() cty.Value {
	if p.report != nil && p.lists.pair == nil {
		return cty.EmptyTupleVal // no elements meet, so none can conflict
	}
	for i := range p.held {
		if !p.isSure(i) {
			return p.unknown()
		}
	}
	if p.lists.pick == nil {
		return p.combineLists(p.held)
	}
	lists := p.held
	if n := p.leadingSets(); 1 < n && n < len(lists) {
		// In a fold these become one set, with its own order and without
		// duplicates, before they meet the rest.
		head := lists[0]
		head.value = p.combineLists(lists[:n])
		lists = slices.Concat([]item{head}, lists[n:])
	}
	return p.combineLists(lists)
}

// leadingSets counts the sets of one type that the held lists begin with.
func (p *place) leadingSets() (n int) {
	ty := p.held[0].value.Type()
	for ty.IsSetType() && n < len(p.held) && p.w.SameType(ty, p.held[n].value.Type()) {
		n++
	}
	return n
}

func (p *place) combineLists(items []item) cty.Value {
	ty, known := p.collectionType(items)
	c := p.open(p.depth)
	defer p.close(c)
	lists := make([]openList, len(items))
	for i := 0; known && i < len(items); i++ {
		p.blame(&items[i])
		lists[i].from = items[i]
		lists[i].List, known = p.w.List(c.marks.Take(items[i].value))
		c.expected = max(c.expected, lists[i].Len())
	}
	if !known {
		return p.unknown()
	}
	// A patch never reaches into a list that has nothing to merge with, so the
	// first list stands as it was written.
	lists[0].from.patch = false

	var elements []cty.Value
	if p.lists.pick != nil {
		elements, known = p.lists.pick(p, c, lists)
	} else {
		c.reserve(totalLength(lists))
		if known = p.lists.pair(p, c, lists); known {
			elements, ty, known = p.mergeElements(c, ty)
		}
	}
	if !known {
		return p.unknown()
	}
	return c.marks.Apply(p.w.Sequence(ty, elements))
}

// mergeElements merges each group of c. It returns ty if the elements still fit
// that type, cty.NilType if they do not, and false if that cannot be known.
func (p *place) mergeElements(c *container, ty cty.Type) (_ []cty.Value, _ cty.Type, known bool) {
	elements := make([]cty.Value, len(c.groups))
	fit := value.Fit{Type: ty}
	for n := range elements {
		elements[n] = p.mergeAt(c, value.Index(n), c.gather(n)).value
		fit.Add(p.w, elements[n])
	}
	return elements, fit.Type, fit.Known() || p.report != nil
}
