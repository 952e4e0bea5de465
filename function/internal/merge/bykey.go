package merge

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/keyed"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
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
	keyless := plainList // the shape if no element has the key
	if policy.KeyRequired || deleted != nil {
		keyless = badList
	}
	v := marks.Without(it.value)
	holdsPrimitives := v.Type().IsCollectionType() && v.Type().ElementType().IsPrimitiveType()
	elements, known := f.call.Read.List(v)
	switch {
	case !known && holdsPrimitives:
		return emptyList | keyless
	case !known:
		return anyList
	case elements.Len() == 0 && deleted == nil:
		return emptyList
	}
	allMayHave, allMayLack := true, true
	for i := range elements.Len() + len(deleted) {
		lacking, mayLack := f.keys.Lacking(policy.Key, it.elementOrDeletion(&elements, i).value)
		allMayHave = allMayHave && lacking == nil
		allMayLack = allMayLack && mayLack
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

// elementOrDeletion counts on from the elements of a list into those that it deletes.
func (it *item) elementOrDeletion(elements *walk.List, i int) item {
	if i < elements.Len() {
		return it.element(i, elements.At(i))
	}
	return it.deletedElement(it.deletedElements()[i-elements.Len()])
}

func refuseKeyless(f *fold, policy *Policy, it *item) {
	if len(policy.Key) == 0 {
		fault.Raise(fault.Option, KeyMissing)
	}
	elements, _ := f.call.Read.List(marks.Without(it.value))
	for i := range elements.Len() + len(it.deletedElements()) {
		element := it.elementOrDeletion(&elements, i)
		part, _ := f.keys.Lacking(policy.Key, element.value)
		if part == nil {
			continue
		}
		which := "an element to delete"
		if i < elements.Len() {
			which = fmt.Sprintf("element [%d]", it.directives.writtenIndex(i))
		}
		fault.Raise(fault.Mismatch, "in source %s, %s lacks the key %s: expected it in every element of lists that merge by key",
			f.mention(&element), which, fault.Quote(part.Text))
	}
}

// checkKeyless fails where a list of objects is about to be dropped only because they
// lack the key. Whoever asked for by_key expects every object to reach the result.
func (f *fold) checkKeyless(p *place, next *item, shapes shape, actions action) {
	both := p.shapes | shapes
	certain := len(p.held) == 1 && p.shapes.isCertain() && shapes.isCertain()
	if !certain || !both.only(plainList|emptyList) || next.orders() != merging {
		return
	}
	winner, loser := next.value, p.held[0].value
	if actions == keepEarlier {
		winner, loser = loser, winner
	}
	// Beside a list of strings, say, objects are a value of another kind.
	ofOneKind := both.has(emptyList) || f.holdsObjects(winner, 0)
	if !ofOneKind || !f.holdsObjects(loser, 0) || !f.differs(p, next, nil) {
		return
	}
	path := f.call.At.Shown().AsPattern()
	args := []any{f.mention(&p.held[0]), f.mention(next)}
	args = append(args, p.policy.Key.Args()...)
	args = append(args, path, path)
	f.blame(next)
	fault.Raise(fault.Mismatch, "sources %s and %s have different lists, whose objects lack the key "+p.policy.Key.Verbs()+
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

// pairByKey makes a group of c for each group of a keyed.Pairing.
func pairByKey(f *fold, p *place, c *container, lists []openList) (known bool) {
	c.pairing.Reset(c.keys.Expected)
	for l := range lists {
		from := lists[l].from
		for _, element := range from.deletedElements() {
			id, known := f.keys.Identify(p.policy.Key, element.value, &c.marks)
			if !known {
				return false
			}
			for _, group := range c.pairing.Delete(id) {
				c.add(group, from.deletionOf(""))
			}
		}
		known := f.groupByKey(p, c, &lists[l], func(_ int, element item, group int) {
			c.add(group, element)
			c.order.add(group)
		})
		if !known {
			return false
		}
		c.order.endList()
	}
	return true
}

// groupByKey adds one more list to the pairing of c, and gives visit each element and its group.
func (f *fold) groupByKey(p *place, c *container, list *openList, visit func(i int, element item, group int)) (known bool) {
	for i := range list.Len() {
		element := list.element(i)
		id, known := f.keys.Identify(p.policy.Key, element.value, &c.marks)
		if !known {
			return false
		}
		group, repeats := c.pairing.Add(id)
		if repeats && !p.policy.KeyMayRepeat {
			f.failRepeated(p.policy.Key, list.from, i)
		}
		visit(i, element, group)
	}
	c.pairing.NextList()
	return true
}

// failRepeated reports that element i of a list has the key of an earlier one.
func (f *fold) failRepeated(key keyed.Key, list *item, i int) {
	element := list.element(i, cty.NilVal)
	args := []any{f.mention(&element), list.directives.writtenIndex(i)}
	args = append(args, key.Args()...)
	f.blame(list)
	fault.Raise(fault.Conflict, "in source %s, element [%d] has the same "+key.Verbs()+
		" as an earlier one: expected each key once in a list", args...)
}
