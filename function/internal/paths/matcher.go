package paths

import (
	"cmp"
	"slices"
)

// Matcher matches many patterns at once, one step of a path at a time. Patterns
// share their common beginnings, and there is no backtracking. The zero value
// is empty.
type Matcher struct{ nodes []node }

// node is a position in one or more patterns. Node 0 is the start of all.
type node struct {
	// These are the nodes that follow each kind of selector, or 0 if there is none.
	literal  map[string]int
	anyStep  int
	anySteps int

	repeats bool  // reached through "**", so it also matches any further step
	ends    []int // the patterns that end here
	beneath Beneath
}

// Beneath says how patterns that name a place go on below it. It leaves out those
// that have "**" or come by a wildcard, which say nothing of any one place.
type Beneath uint8

// The ways to go on, which combine.
const (
	ByName    Beneath = 1 << iota // with a step that only an object has
	ByAnyStep                     // with an index or a star
)

// State is where a path so far stands in the patterns of a Matcher. It is empty
// once no longer path can match.
type State []int

// Add adds a pattern, which Matches will report by id.
func (m *Matcher) Add(pattern Pattern, id int) {
	if m.nodes == nil {
		m.nodes = make([]node, 1)
	}
	at := 0
	fixedLength := pattern.Count(AnySteps) == 0
	for i, step := range pattern {
		followsLiteral := i > 0 && pattern[i-1].Wildcard == Literal
		if fixedLength && followsLiteral {
			m.nodes[at].beneath |= step.beneath()
		}
		redundant := step.Wildcard == AnySteps && m.nodes[at].repeats // "**.**" is "**"
		if !redundant {
			at = m.child(at, step)
		}
	}
	m.nodes[at].ends = append(m.nodes[at].ends, id)
}

// child returns the node after step, which it adds if need be.
func (m *Matcher) child(parent int, step Selector) int {
	n := &m.nodes[parent]
	fresh := len(m.nodes) // the number that a new node would get
	var next int
	switch step.Wildcard {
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
		next = cmp.Or(n.literal[step.Text], fresh)
		n.literal[step.Text] = next
	}
	if next == fresh {
		m.nodes = append(m.nodes, node{repeats: step.Wildcard == AnySteps})
	}
	return next
}

// Start returns the state of the empty path.
func (m *Matcher) Start() State {
	if m.nodes == nil {
		return nil
	}
	return m.reach(nil, 0)
}

// Next returns the state after one more step, using the memory of buffer.
func (m *Matcher) Next(buffer, from State, step []byte) State {
	to := buffer[:0]
	for _, at := range from {
		n := &m.nodes[at]
		if n.repeats {
			to = append(to, at)
		}
		if n.anyStep != 0 {
			to = m.reach(to, n.anyStep)
		}
		if next := n.literal[string(step)]; next != 0 {
			to = m.reach(to, next)
		}
	}
	// A node can be reached in two ways, and the state would grow at each step if it
	// kept both.
	slices.Sort(to)
	return slices.Compact(to)
}

// reach adds a node to a state, along with a "**" after it, which may match
// no steps at all.
func (m *Matcher) reach(state State, at int) State {
	state = append(state, at)
	if next := m.nodes[at].anySteps; next != 0 {
		state = append(state, next)
	}
	return state
}

// Beneath returns how the patterns go on from a state.
func (m *Matcher) Beneath(state State) (beneath Beneath) {
	for _, at := range state {
		beneath |= m.nodes[at].beneath
	}
	return beneath
}

// Matches returns the ids of the patterns that match in a state, in rising
// order, using the memory of buffer.
func (m *Matcher) Matches(buffer []int, state State) []int {
	ids := buffer[:0]
	for _, at := range state {
		ids = append(ids, m.nodes[at].ends...)
	}
	slices.Sort(ids)
	return ids
}
