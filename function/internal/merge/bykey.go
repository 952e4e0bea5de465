package merge

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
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

// checkKeyless fails where a list of objects is about to be dropped only because they
// lack the key. Whoever asked for by_key expects every object to reach the result.
func (f *fold) checkKeyless(p *place, next *item, shapes shape, actions action) {
	const keyless = plainList | emptyList
	certain := len(p.held) == 1 && p.shapes == p.shapes.lowest() && shapes == shapes.lowest()
	if !certain || (p.shapes|shapes)&^keyless != 0 || next.orders() != merging {
		return
	}
	winner, loser := next.value, p.held[0].value
	if actions == keep {
		winner, loser = loser, winner
	}
	// Beside a list of strings, say, objects are a value of another kind.
	ofOneKind := (p.shapes|shapes)&emptyList != 0 || f.holdsObjects(winner, 0)
	if !ofOneKind || !f.holdsObjects(loser, 0) || !f.differs(p, next) {
		return
	}
	path := f.call.At.Shown().AsPattern()
	args := []any{f.mention(&p.held[0]), f.mention(next)}
	args = append(args, quoteKey(p.policy.Key)...)
	args = append(args, path, path)
	f.blame(next)
	fault.Raise(fault.Mismatch, "sources %s and %s have different lists, whose objects lack the key "+keyVerbs(p.policy.Key)+
		`: expected a rule that gives them their own, { path = %s, key = "..." }, or lets one list win, { path = %s, lists = "replace" }`, args...)
}

// holdsObjects reports whether v is a list that is certain to have an object in it,
// or in a list in it.
func (f *fold) holdsObjects(v cty.Value, depth int) bool {
	budget.CheckDepth(depth)
	v = marks.Without(v)
	if !kind.IsList(v.Type()) || !v.IsKnown() || v.IsNull() {
		return false
	}
	elements := f.call.Read.Elements(v)
	for i := range elements.Len() {
		element := marks.Without(elements.At(i))
		isObject := kind.IsObject(element.Type()) && !kind.MayBeNull(element)
		if isObject || f.holdsObjects(element, depth+1) {
			return true
		}
	}
	return false
}

// quoteKey returns the parts of a key as arguments of fault.Raise, for keyVerbs.
func quoteKey(key []paths.KeyPath) (args []any) {
	for _, part := range key {
		args = append(args, fault.Quote(part.Text))
	}
	return args
}

func keyVerbs(key []paths.KeyPath) string { return "%s" + strings.Repeat(" and %s", len(key)-1) }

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
	args = append(args, quoteKey(p.policy.Key)...)
	f.blame(list)
	fault.Raise(fault.Conflict, "in source %s, element [%d] has the same "+keyVerbs(p.policy.Key)+
		" as an earlier one: expected each key once in a list", args...)
}
