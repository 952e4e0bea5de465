// Package pattern reads and matches path patterns, such as "**.ports.*".
package pattern

import (
	"cmp"
	"slices"
	"strings"
)

// The two wildcards. Any other step matches one key, or one index in decimal.
const (
	AnyStep  = "*"
	AnySteps = "**"
)

// Split returns the steps of a pattern that is written as one string, or false
// if one of them is empty.
func Split(text string) ([]string, bool) {
	steps := strings.Split(text, ".")
	return steps, !slices.Contains(steps, "")
}

// Set matches many patterns at once, one step of a path at a time. Patterns
// share their common beginnings, and there is no backtracking. The zero value
// is empty.
type Set struct{ nodes []node }

// node is a position in one or more patterns. Node 0 is the start of all.
type node struct {
	literal  map[string]int
	anyStep  int
	anySteps int
	repeats  bool  // reached through "**", so it also matches any further step
	ends     []int // the patterns that end here
}

// State is where a path so far stands in the patterns of a Set. It is empty
// once no longer path can match.
type State []int

// Add adds a pattern, which Matches will report by id.
func (s *Set) Add(steps []string, id int) {
	if s.nodes == nil {
		s.nodes = make([]node, 1)
	}
	at := 0
	for _, step := range steps {
		if step != AnySteps || !s.nodes[at].repeats { // "**.**" is "**"
			at = s.child(at, step)
		}
	}
	s.nodes[at].ends = append(s.nodes[at].ends, id)
}

// child returns the node after step, which it adds if need be.
func (s *Set) child(parent int, step string) int {
	n, fresh := &s.nodes[parent], len(s.nodes)
	var next int
	switch step {
	case AnyStep:
		n.anyStep = cmp.Or(n.anyStep, fresh)
		next = n.anyStep
	case AnySteps:
		n.anySteps = cmp.Or(n.anySteps, fresh)
		next = n.anySteps
	default:
		if n.literal == nil {
			n.literal = map[string]int{}
		}
		next = cmp.Or(n.literal[step], fresh)
		n.literal[step] = next
	}
	if next == fresh {
		s.nodes = append(s.nodes, node{repeats: step == AnySteps})
	}
	return next
}

// Start returns the state of the empty path.
func (s *Set) Start() State {
	if s.nodes == nil {
		return nil
	}
	return s.reach(nil, 0)
}

// Next returns the state after one more step, using the memory of buffer.
func (s *Set) Next(buffer, from State, step []byte) State {
	to := buffer[:0]
	for _, at := range from {
		n := &s.nodes[at]
		if n.repeats {
			to = append(to, at)
		}
		if n.anyStep != 0 {
			to = s.reach(to, n.anyStep)
		}
		if next := n.literal[string(step)]; next != 0 {
			to = s.reach(to, next)
		}
	}
	slices.Sort(to)
	return slices.Compact(to)
}

// reach adds a node to a state, along with a "**" after it, which may match
// no steps at all.
func (s *Set) reach(state State, at int) State {
	state = append(state, at)
	if next := s.nodes[at].anySteps; next != 0 {
		state = append(state, next)
	}
	return state
}

// Matches returns the ids of the patterns that match in a state, in rising
// order, using the memory of buffer.
func (s *Set) Matches(buffer []int, state State) []int {
	ids := buffer[:0]
	for _, at := range state {
		ids = append(ids, s.nodes[at].ends...)
	}
	slices.Sort(ids)
	return ids
}
