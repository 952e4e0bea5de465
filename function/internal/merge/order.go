package merge

import (
	"slices"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
)

// laterFirst orders the groups of some lists so that each list leads those before it,
// exactly as Kubernetes' strategic merge does. Groups are numbered as they first appear,
// and a nil laterFirst leaves them in that order.
type laterFirst struct {
	budget  *budget.Budget
	order   []int // of the groups in the lists that have ended
	current []int // the groups of the current list, in its order
}

// newOrder returns what orders the elements of the lists at a place.
func (f *fold) newOrder(p *place) *laterFirst {
	if p.policy.Order != LaterLeads || !p.policy.Lists.Matches {
		return nil
	}
	return &laterFirst{budget: &f.call.Budget}
}

// add notes the group of the next element of the current list.
func (o *laterFirst) add(group int) {
	if o != nil {
		o.current = append(o.current, group)
	}
}

// nth returns the group that comes nth, once all the lists have ended.
func (o *laterFirst) nth(n int) int {
	if o == nil {
		return n
	}
	return o.order[n]
}

// endList lays the current list over the order so far. Its own groups keep its order. Any
// other goes just before the first of them that used to follow it, or else at the end.
func (o *laterFirst) endList() {
	if o == nil {
		return
	}
	o.budget.SpendSteps(len(o.order) + len(o.current))
	const isNew = -1
	size := len(o.order) + len(o.current)
	oldPosition := slices.Repeat([]int{isNew}, size)
	for position, group := range o.order {
		oldPosition[group] = position
	}
	inCurrent := make([]bool, size)
	for _, group := range o.current {
		inCurrent[group] = true
	}

	merged := make([]int, 0, size)
	next := 0 // the first position of the old order that has not been passed
	passUpTo := func(position int) {
		for ; next < position; next++ {
			if group := o.order[next]; !inCurrent[group] {
				merged = append(merged, group)
			}
		}
	}
	placed := make([]bool, size)
	for _, group := range o.current {
		if placed[group] { // under union a list may repeat a value
			continue
		}
		passUpTo(oldPosition[group])
		merged = append(merged, group)
		placed[group] = true
	}
	passUpTo(len(o.order))
	o.order = merged
	o.current = o.current[:0]
}
