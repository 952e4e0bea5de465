package merge

import (
	"slices"

	"github.com/ctymerge/go-cty-merge/function/internal/keyed"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/numbering"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// container groups the children of the objects or lists that are being merged,
// one group for each child of the result.
type container struct {
	marks marks.Set
	depth int
	state paths.State

	// One of these says which group a child belongs to.
	keys    numbering.Table
	pairing keyed.Pairing

	order *laterFirst // of the groups

	groups  []group
	entries []entry

	// These are scratch for the one group that is being merged.
	gathered   []item
	child      place
	childState paths.State
}

// group is a list linked through container.entries.
type group struct{ first, last, size int32 }

type entry struct {
	item
	next int32
}

// open returns an empty container for the children of p, whose objects lie
// under depth levels. A merge reuses its containers, so that it allocates
// little but its result.
func (f *fold) open(p *place, depth int) *container {
	if len(f.spare) == 0 {
		return &container{depth: depth, state: p.state}
	}
	c := f.spare[len(f.spare)-1]
	f.spare = f.spare[:len(f.spare)-1]

	c.marks = marks.Set{}
	c.depth = depth
	c.state = p.state
	c.keys.Reset()
	c.order = nil
	c.groups = c.groups[:0]
	c.entries = c.entries[:0]
	return c
}

func (f *fold) close(c *container) { f.spare = append(f.spare, c) }

// reserve makes room for n items.
func (c *container) reserve(n int) { c.entries = slices.Grow(c.entries, n) }

// add puts an item in group n, which is an existing group or the next new one.
// If the item's source is in the group already, add returns that earlier item.
func (c *container) add(n int, it item) (clash *item) {
	at := int32(len(c.entries))
	c.entries = append(c.entries, entry{item: it})
	if n == len(c.groups) {
		if n == cap(c.groups) { // append alone grows more timidly
			c.groups = slices.Grow(c.groups, max(n, c.keys.Expected, walk.SmallMap))
		}
		c.groups = append(c.groups, group{first: at, last: at, size: 1})
		return nil
	}
	g := &c.groups[n]
	previous := &c.entries[g.last]
	previous.next = at
	g.last = at
	g.size++
	if previous.source == it.source {
		return &previous.item
	}
	return nil
}

// gather returns the items of group n, valid until the next call.
func (c *container) gather(n int) []item {
	g := c.groups[n]
	c.gathered = slices.Grow(c.gathered[:0], int(g.size))
	at := g.first
	for range g.size {
		c.gathered = append(c.gathered, c.entries[at].item)
		at = c.entries[at].next
	}
	return c.gathered
}
