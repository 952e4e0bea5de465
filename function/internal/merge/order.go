package merge

import "github.com/ctymerge/go-cty-merge/function/internal/budget"

// laterFirst orders the groups of some lists so that each list leads those before it,
// exactly as Kubernetes' strategic merge does. Groups are numbered as they first appear,
// and a nil laterFirst leaves them in that order.
//
// The order is a linked ring, so that a short list costs little however long the others are.
type laterFirst struct {
	budget  *budget.Budget
	ring    []link // its start, and then one for each group of the lists that have ended
	current []int  // the links of the current list, in its order
	ended   int    // how many lists have
	order   []int  // of the groups, once it is asked for
}

type link struct {
	previous, next int
	// rank rises along the ring. It is 0 for a link that has moved since ranks were given.
	rank int
	// placedBy counts the lists up to the last that has this group.
	placedBy int
}

// newOrder returns what orders the elements of the lists at a place.
func (f *fold) newOrder(p *place) *laterFirst {
	if p.policy.Order != LaterLeads || !p.policy.Lists.Matches {
		return nil
	}
	return &laterFirst{budget: &f.call.Budget, ring: make([]link, 1, 8)}
}

// add notes the group of the next element of the current list.
func (o *laterFirst) add(group int) {
	if o != nil {
		o.current = append(o.current, group+1)
	}
}

// nth returns the group that comes nth, once all the lists have ended.
func (o *laterFirst) nth(n int) int {
	if o == nil {
		return n
	}
	if o.order == nil {
		o.order = make([]int, 0, len(o.ring))
		for at := o.ring[0].next; at != 0; at = o.ring[at].next {
			o.order = append(o.order, at-1)
		}
	}
	return o.order[n]
}

// endList lays the current list over the order so far. Its own groups keep its order. Any
// other goes just before the first of them that used to follow it, or else at the end.
func (o *laterFirst) endList() {
	if o == nil {
		return
	}
	o.budget.SpendSteps(len(o.current))
	o.ended++
	o.refreshRanks()

	last := 0      // the link that was placed last
	furthest := -1 // the highest rank of those that were placed
	for _, at := range o.current {
		switch {
		case at == len(o.ring):
			o.ring = append(o.ring, link{})
			o.insertAfter(last, at)
		case o.ring[at].placedBy == o.ended:
			continue // under union a list may repeat a value
		case o.ring[at].rank > furthest:
			furthest = o.ring[at].rank // it follows the others already
		default:
			o.unlink(at)
			o.insertAfter(last, at)
		}
		o.ring[at].placedBy = o.ended
		last = at
	}
	o.current = o.current[:0]
}

// refreshRanks ranks the whole ring, if the current list has links to compare and one of
// them has no rank.
func (o *laterFirst) refreshRanks() {
	known, stale := 0, false
	for _, at := range o.current {
		if at < len(o.ring) {
			known++
			stale = stale || o.ring[at].rank == 0
		}
	}
	if known < 2 || !stale {
		return
	}
	o.budget.SpendSteps(len(o.ring))
	rank := 0
	for at := o.ring[0].next; at != 0; at = o.ring[at].next {
		rank++
		o.ring[at].rank = rank
	}
}

func (o *laterFirst) unlink(at int) {
	old := o.ring[at]
	o.ring[old.previous].next = old.next
	o.ring[old.next].previous = old.previous
}

func (o *laterFirst) insertAfter(previous, at int) {
	next := o.ring[previous].next
	o.ring[at] = link{previous: previous, next: next}
	o.ring[previous].next = at
	o.ring[next].previous = at
}
