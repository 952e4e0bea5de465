package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/numbering"
)

// Strategy is one value of the lists option.
type Strategy struct {
	// classify returns the list shapes that an item could have.
	classify func(f *fold, policy *Policy, it *item) shape
	// refuse fails if a list is one that the strategy cannot combine. It is needed
	// only if classify can tell lists apart.
	refuse func(f *fold, policy *Policy, it *item)

	// One of the next two is set, unless no list has the shape list. Each
	// returns false if an unknown value decides which elements there are.
	//
	// pick chooses the result's elements from among those of the lists.
	pick func(f *fold, c *container, lists []openList) ([]cty.Value, bool)
	// pair puts elements that are to be merged into one group of c.
	pair func(f *fold, p *place, c *container, lists []openList) bool

	// Keyed is true if the strategy finds elements by the option key.
	Keyed bool
	// Matches is true if it finds the partner of an element anywhere in another list, so
	// that one of the two must decide the order.
	Matches bool
}

// The strategies.
var (
	ReplaceLists = &Strategy{classify: always(plainList)}
	Append       = &Strategy{classify: always(list), pick: pickAll}
	Prepend      = &Strategy{classify: always(list), pick: pickLastFirst}
	Union        = &Strategy{classify: always(list), pick: pickDistinct, Matches: true}
	ByIndex      = &Strategy{classify: classifyOrdered, refuse: refuseSet, pair: pairByIndex}
	ByKey        = &Strategy{classify: classifyKeyed, refuse: refuseKeyless, pair: pairByKey, Keyed: true, Matches: true}
)

func always(s shape) func(*fold, *Policy, *item) shape {
	return func(*fold, *Policy, *item) shape { return s }
}

func pickAll(f *fold, _ *container, lists []openList) ([]cty.Value, bool) {
	elements := make([]cty.Value, 0, totalLength(lists))
	for l := range lists {
		for i := range lists[l].Len() {
			elements = append(elements, f.pick(lists[l].element(i)))
		}
	}
	return elements, true
}

func pickLastFirst(f *fold, c *container, lists []openList) ([]cty.Value, bool) {
	slices.Reverse(lists)
	return pickAll(f, c, lists)
}

func pickDistinct(f *fold, c *container, lists []openList) ([]cty.Value, bool) {
	if totalLength(lists) < 2 { // nothing is compared, so an unknown does no harm
		return pickAll(f, c, lists)
	}
	distinct := make([]item, 0, c.keys.Expected)
	for l := range lists {
		for i := range lists[l].Len() {
			element := lists[l].element(i)
			var known bool
			// Every element is compared, so its marks go on the list.
			f.left, known = f.fingerprints.Append(f.left[:0], element.value, &c.marks)
			if !known {
				return nil, false
			}
			group, isNew := numbering.Number(&c.keys, f.left)
			if isNew {
				distinct = append(distinct, element)
			}
			c.order.add(group)
		}
		c.order.endList()
	}
	elements := make([]cty.Value, len(distinct))
	for n := range elements {
		elements[n] = f.pick(distinct[c.order.nth(n)])
	}
	return elements, true
}

func classifyOrdered(_ *fold, _ *Policy, it *item) shape {
	if it.value.Type().IsSetType() {
		return badList
	}
	return list
}

func refuseSet(f *fold, _ *Policy, it *item) {
	if it.value.Type().IsSetType() {
		fault.Raise(fault.Mismatch, "in source %s, expected a list, but found a set, which has no indices to merge by", f.mention(it))
	}
}

func pairByIndex(_ *fold, _ *place, c *container, lists []openList) bool {
	for l := range lists {
		for i := range lists[l].Len() {
			c.add(i, lists[l].element(i))
		}
	}
	return true
}
