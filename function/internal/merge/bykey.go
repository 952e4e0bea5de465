package merge

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// KeyMissing is the message for merging by key without one.
const KeyMissing = `merging lists by key needs the option "key", which names the attribute that identifies an element`

// classifyKeyed sorts lists into those where every element has the key, none
// has it, and only some have it.
func classifyKeyed(f *fold, policy *Policy, it *item) shape {
	if len(policy.Key) == 0 {
		return badList
	}
	deleted := it.deletedElements()
	keyless := plainList
	if policy.KeyRequired || deleted != nil {
		keyless = badList
	}
	v := marks.Without(it.value)
	elements, known := f.call.Read.List(v)
	switch ty := v.Type(); {
	case !known && ty.IsCollectionType() && ty.ElementType().IsPrimitiveType():
		return emptyList | keyless
	case !known:
		return anyList
	case elements.Len() == 0 && deleted == nil:
		return emptyList
	}
	allMayHave, allMayLack := true, true
	for i := range elements.Len() + len(deleted) {
		lacking, mayLack := f.lackingPart(policy, elementOrDeletion(&elements, deleted, i))
		allMayHave, allMayLack = allMayHave && lacking == nil, allMayLack && mayLack
	}
	switch {
	case allMayHave && allMayLack:
		return list | keyless
	case allMayHave:
		return list
	case allMayLack:
		return keyless
	}
	return badList
}

func elementOrDeletion(elements *walk.List, deleted []cty.Value, i int) cty.Value {
	if i < elements.Len() {
		return elements.At(i)
	}
	return deleted[i-elements.Len()]
}

// lackingPart returns a part of the key that an element is certain to lack, and
// whether it could lack any. A part that is null counts as lacking.
func (f *fold) lackingPart(policy *Policy, element cty.Value) (_ *paths.KeyPath, mayLack bool) {
	for i := range policy.Key {
		var ignored marks.Set
		part, ok := f.call.Read.Follow(element, policy.Key[i].Pattern, f.settings.IgnoreCase, &ignored)
		if !ok {
			return &policy.Key[i], true
		}
		shapes := f.shapesOfValue(marks.Without(part))
		if shapes&^nullish == 0 {
			return &policy.Key[i], true
		}
		mayLack = mayLack || shapes&nullish != 0
	}
	return nil, mayLack
}

func refuseKeyless(f *fold, policy *Policy, it *item) {
	if len(policy.Key) == 0 {
		fault.Raise(fault.Option, KeyMissing)
	}
	elements, _ := f.call.Read.List(marks.Without(it.value))
	deleted := it.deletedElements()
	for i := range elements.Len() + len(deleted) {
		if part, _ := f.lackingPart(policy, elementOrDeletion(&elements, deleted, i)); part != nil {
			element := "an element to delete"
			if i < elements.Len() {
				element = fmt.Sprintf("element [%d]", it.directives.writtenIndex(i))
			}
			fault.Raise(fault.Mismatch, "in source %s, %s lacks the key %s: expected it in every element of lists that merge by key",
				f.mention(it), element, fault.Quote(part.Text))
		}
	}
}

func pairByKey(f *fold, p *place, c *container, lists []openList) bool {
	// The group that each key has now. An element that is deleted and then added
	// again is a new element, and goes at the end.
	groups := make([]int, 0, c.expected)
	for l := range lists {
		from := lists[l].from
		for _, element := range from.deletedElements() {
			id, known := f.identify(p, c, element)
			if !known {
				return false
			}
			if id == len(groups) {
				groups = append(groups, -1)
			} else if groups[id] >= 0 {
				c.add(groups[id], from.child("", untypedNullVal, deletion))
				groups[id] = -1
			}
		}
		for i := range lists[l].Len() {
			it := lists[l].element(i)
			id, known := f.identify(p, c, it.value)
			if !known {
				return false
			}
			if id == len(groups) {
				groups = append(groups, -1)
			}
			if groups[id] < 0 {
				groups[id] = len(c.groups)
			}
			if c.add(groups[id], it) != nil {
				f.failRepeated(p, from, i)
			}
		}
	}
	return true
}

// identify numbers the key of an element. A key decides where its element goes, so
// it marks the list.
func (f *fold) identify(p *place, c *container, element cty.Value) (id int, known bool) {
	if !element.IsKnown() {
		return 0, false
	}
	f.left = f.left[:0]
	for _, part := range p.policy.Key {
		v, _ := f.call.Read.Follow(element, part.Pattern, f.settings.IgnoreCase, &c.marks)
		if f.left, known = f.fingerprints.Append(f.left, v, &c.marks); !known {
			return 0, false
		}
	}
	id, _ = number(&c.numbering, f.left)
	return id, true
}

func (f *fold) failRepeated(p *place, list *item, i int) {
	args := []any{f.mention(list), list.directives.writtenIndex(i)}
	for _, part := range p.policy.Key {
		args = append(args, fault.Quote(part.Text))
	}
	f.blame(list)
	fault.Raise(fault.Conflict, "in source %s, element [%d] has the same %s"+strings.Repeat(" and %s", len(p.policy.Key)-1)+
		" as an earlier one: expected each key once in a list", args...)
}
