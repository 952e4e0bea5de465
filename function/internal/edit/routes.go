package edit

import (
	"slices"
	"strconv"

	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// routes says which of the assignments that go into a container go on to each child.
type routes struct {
	all   []*assignment
	depth int
	// created holds each key that one of them makes if it is missing.
	created []string

	// If there are many, these hold their positions in all, so that a child need not look
	// at each.
	byKey map[string][]int
	stars []int
}

func newRoutes(assignments []*assignment, depth int) routes {
	r := routes{all: assignments, depth: depth}
	if len(assignments) <= walk.SmallMap {
		for _, a := range assignments {
			if key := a.path[depth].Text; a.createsAt(depth) && !slices.Contains(r.created, key) {
				r.created = append(r.created, key)
			}
		}
		return r
	}
	r.byKey = map[string][]int{}
	for i, a := range assignments {
		step := a.path[depth]
		if step.Wildcard == paths.AnyStep {
			r.stars = append(r.stars, i)
			continue
		}
		r.byKey[step.Text] = append(r.byKey[step.Text], i)
		if a.createsAt(depth) {
			r.created = append(r.created, step.Text)
		}
	}
	slices.Sort(r.created)
	r.created = slices.Compact(r.created)
	return r
}

// appendFor adds the assignments that go on to a key, in their order.
func (r *routes) appendFor(dst []*assignment, key string) []*assignment {
	if r.byKey == nil {
		for _, a := range r.all {
			if step := &a.path[r.depth]; step.Wildcard == paths.AnyStep || step.Text == key {
				dst = append(dst, a)
			}
		}
		return dst
	}
	positions := slices.Concat(r.byKey[key], r.stars)
	slices.Sort(positions)
	for _, i := range positions {
		dst = append(dst, r.all[i])
	}
	return dst
}

// appendForIndex is appendFor for an element of a list.
func (r *routes) appendForIndex(dst []*assignment, index int) []*assignment {
	// One star is the usual way into a long list, and needs no index written out.
	if len(r.all) == 1 && r.all[0].path[r.depth].Wildcard == paths.AnyStep {
		return append(dst, r.all[0])
	}
	return r.appendFor(dst, strconv.Itoa(index))
}
