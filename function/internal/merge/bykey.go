package merge

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

const keyMissing = `merging lists by key needs the option "key", which names the attribute that identifies an element`

// classifyKeyed sorts lists into those where every element has the key, none
// has it, and only some have it.
func classifyKeyed(p *place, v cty.Value) (shape, string) {
	if len(p.key) == 0 {
		return badList, keyMissing
	}
	elements, known := p.w.List(v)
	switch ty := v.Type(); {
	case !known && ty.IsCollectionType() && ty.ElementType().IsPrimitiveType():
		return emptyList | plainList, ""
	case !known:
		return anyList, ""
	case elements.Len() == 0:
		return emptyList, ""
	}
	shapes, lacking := list|plainList, 0
	for i := range elements.Len() {
		mayHave, mayLack := p.hasKey(elements.At(i))
		if !mayHave && shapes&list != 0 {
			shapes, lacking = shapes&^list, i
		}
		if !mayLack {
			shapes &^= plainList
		}
	}
	if shapes == 0 {
		return badList, fmt.Sprintf("element [%d] lacks the key %s: expected it in every element of the list, or in none", lacking, p.keyNames())
	}
	return shapes, ""
}

// hasKey says whether an element could have all the attributes of the key, and
// whether it could lack one. An attribute that is null counts as lacking.
func (p *place) hasKey(element cty.Value) (mayHave, mayLack bool) {
	if !value.MayBeObject(element.Type()) {
		return false, true
	}
	element = value.Unmarked(element)
	if element.IsNull() || !value.HasKnownKeys(element) {
		return !element.IsNull(), true
	}
	for _, name := range p.key {
		attr, ok := p.keyAttr(element, name)
		if !ok {
			return false, true
		}
		shapes := p.shapesOfValue(value.Unmarked(attr))
		if shapes&^nullish == 0 {
			return false, true
		}
		mayLack = mayLack || shapes&nullish != 0
	}
	return true, mayLack
}

// keyAttr returns one attribute of the key from an unmarked element.
func (p *place) keyAttr(element cty.Value, name string) (attr cty.Value, ok bool) {
	if attr, ok = value.Attr(element, name); ok || !p.ignoreCase {
		return attr, ok
	}
	var spelling string
	for key, candidate := range p.w.AttrsExcept(element, func(key string) bool { return !strings.EqualFold(key, name) }) {
		if !ok || key < spelling {
			spelling, attr, ok = key, candidate, true
		}
	}
	return attr, ok
}

func pairByKey(p *place, c *container, lists []openList) bool {
	for l := range lists {
		for i := range lists[l].Len() {
			it := lists[l].element(i)
			// A key decides where its element goes, so it marks the list.
			element := c.marks.Take(it.value)
			if !element.IsKnown() {
				return false
			}
			p.left = p.left[:0]
			for _, name := range p.key {
				attr, _ := p.keyAttr(element, name)
				var known bool
				if p.left, known = p.prints.Append(p.left, attr, &c.marks); !known {
					return false
				}
			}
			if n, _ := number(&c.numbering, p.left); c.add(n, it) != nil {
				p.blame(&it)
				p.w.Failf("in source %d, element [%d] has the same %s as an earlier one: expected each key once in a list", it.source, i, p.keyNames())
			}
		}
	}
	return true
}

func (p *place) keyNames() string {
	names := make([]string, len(p.key))
	for i, name := range p.key {
		names[i] = p.w.Quote(name, false)
	}
	return strings.Join(names, " and ")
}
