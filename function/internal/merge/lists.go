package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// strategy is one value of the lists option.
type strategy struct {
	name string
	// classify returns the list shapes that an unmarked value could have. If
	// it is certain to be a badList, classify also says why.
	classify func(p *place, v cty.Value) (_ shape, refusal string)
	// One of the next two is set, unless no list has the shape list. Each
	// returns false if an unknown value decides which elements there are.
	//
	// pick chooses the result's elements from among those of the lists.
	pick func(p *place, c *container, lists []openList) ([]cty.Value, bool)
	// pair puts elements that are to be merged into one group of c.
	pair func(p *place, c *container, lists []openList) bool

	needsKey bool
	canFail  bool
}

// strategies lists them all, the default first.
var strategies = []strategy{
	{name: "replace", classify: always(plainList)},
	{name: "append", classify: always(list), pick: pickAll},
	{name: "union", classify: always(list), pick: pickDistinct},
	{name: "by_index", classify: classifyOrdered, pair: pairByIndex, canFail: true},
	{name: "by_key", classify: classifyKeyed, pair: pairByKey, canFail: true, needsKey: true},
}

func strategyNames() (names []string) {
	for _, s := range strategies {
		names = append(names, s.name)
	}
	return names
}

// openList is a held list, ready to be read.
type openList struct {
	value.List
	from item
}

// element returns the item for one element.
func (l *openList) element(i int) item { return l.from.child("", l.At(i)) }

func always(s shape) func(*place, cty.Value) (shape, string) {
	return func(*place, cty.Value) (shape, string) { return s, "" }
}

func pickAll(_ *place, _ *container, lists []openList) ([]cty.Value, bool) {
	elements := make([]cty.Value, 0, totalLength(lists))
	for l := range lists {
		for i := range lists[l].Len() {
			elements = append(elements, lists[l].At(i))
		}
	}
	return elements, true
}

func pickDistinct(p *place, c *container, lists []openList) ([]cty.Value, bool) {
	if totalLength(lists) < 2 {
		return pickAll(p, c, lists)
	}
	elements := make([]cty.Value, 0, c.expected)
	for l := range lists {
		for i := range lists[l].Len() {
			element := lists[l].At(i)
			var known bool
			// Every element is compared, so its marks go on the list.
			if p.left, known = p.prints.Append(p.left[:0], element, &c.marks); !known {
				return nil, false
			}
			if _, isNew := number(&c.numbering, p.left); isNew {
				elements = append(elements, element)
			}
		}
	}
	return elements, true
}

func totalLength(lists []openList) (total int) {
	for l := range lists {
		total += lists[l].Len()
	}
	return total
}

func classifyOrdered(_ *place, v cty.Value) (shape, string) {
	if v.Type().IsSetType() {
		return badList, "expected a list, but found a set, which has no indices to merge by"
	}
	return list, ""
}

func pairByIndex(_ *place, c *container, lists []openList) bool {
	for l := range lists {
		for i := range lists[l].Len() {
			c.add(i, lists[l].element(i))
		}
	}
	return true
}
