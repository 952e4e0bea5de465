package keyed

import (
	"slices"

	"github.com/ctymerge/go-cty-merge/function/internal/numbering"
)

// Pairing sorts the elements of some lists into groups, one list after another. The
// elements of a group have one key, and come from different lists: where a list repeats
// a key, its second element pairs with the second in another list, and so on. Groups are
// numbered from 0, as they first appear.
type Pairing struct {
	ids    numbering.Table
	slots  []slot // by the number of an ID
	groups int
	list   int // the number of the current one
}

// slot says where the elements that have one ID go.
type slot struct {
	first   int   // a group, or noGroup once it has been deleted
	repeats []int // the groups after that
	list    int   // the last that had the ID
	count   int   // how often it had it
}

const noGroup = -1

// Reset starts anew, for about so many groups. It keeps its memory.
func (p *Pairing) Reset(expected int) {
	p.ids.Reset()
	p.ids.Expected = expected
	p.slots = slices.Grow(p.slots[:0], expected)
	p.groups = 0
	p.list = 0
}

// NextList ends the current list.
func (p *Pairing) NextList() { p.list++ }

// Add returns the group of an element, which may be a new one, and whether the current
// list has had its ID before.
func (p *Pairing) Add(id ID) (group int, repeats bool) {
	n, isNew := numbering.Number(&p.ids, []byte(id))
	if isNew {
		p.slots = append(p.slots, slot{first: noGroup})
	}
	s := &p.slots[n]
	if s.list != p.list {
		s.list = p.list
		s.count = 0
	}
	s.count++
	if s.count == 1 {
		if s.first == noGroup {
			s.first = p.newGroup()
		}
		return s.first, false
	}
	if s.count-2 == len(s.repeats) {
		s.repeats = append(s.repeats, p.newGroup())
	}
	return s.repeats[s.count-2], true
}

func (p *Pairing) newGroup() int {
	p.groups++
	return p.groups - 1
}

// Find returns the first group of an ID, or false if there is none.
func (p *Pairing) Find(id ID) (group int, ok bool) {
	n, ok := numbering.Find(&p.ids, []byte(id))
	if !ok || p.slots[n].first == noGroup {
		return 0, false
	}
	return p.slots[n].first, true
}

// Delete closes the groups of an ID, and returns them. An element that is added with that
// ID afterwards is a new element, in a new group.
func (p *Pairing) Delete(id ID) (groups []int) {
	n, ok := numbering.Find(&p.ids, []byte(id))
	if !ok || p.slots[n].first == noGroup {
		return nil
	}
	groups = slices.Concat([]int{p.slots[n].first}, p.slots[n].repeats)
	p.slots[n] = slot{first: noGroup}
	return groups
}
