package keyed

import (
	"slices"

	"github.com/ctymerge/go-cty-merge/function/internal/numbering"
)

// Pairing sorts the elements of some lists into groups, one list after another. The
// elements of a group have one key. Groups are numbered from 0, as they first appear.
type Pairing struct {
	ids    numbering.Table
	slots  []slot // by the number of an ID
	groups int
	list   int // the number of the current one
}

// slot says where the elements that have one ID go.
type slot struct {
	group int // or noGroup, once it has been deleted
	list  int // the last that added to the group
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
// list has added to that group before.
func (p *Pairing) Add(id ID) (group int, repeats bool) {
	n, isNew := numbering.Number(&p.ids, []byte(id))
	if isNew {
		p.slots = append(p.slots, slot{group: noGroup})
	}
	s := &p.slots[n]
	if s.group == noGroup {
		s.group = p.groups
		p.groups++
	} else {
		repeats = s.list == p.list
	}
	s.list = p.list
	return s.group, repeats
}

// Find returns the group of an ID, or false if there is none.
func (p *Pairing) Find(id ID) (group int, ok bool) {
	n, ok := numbering.Find(&p.ids, []byte(id))
	if !ok || p.slots[n].group == noGroup {
		return 0, false
	}
	return p.slots[n].group, true
}

// Delete closes the group of an ID and returns it, or false if there is none. An element
// that is added with that ID afterwards is a new element, in a new group.
func (p *Pairing) Delete(id ID) (group int, ok bool) {
	n, ok := numbering.Find(&p.ids, []byte(id))
	if !ok || p.slots[n].group == noGroup {
		return 0, false
	}
	group = p.slots[n].group
	p.slots[n].group = noGroup
	return group, true
}
