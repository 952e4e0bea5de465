package edit

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// assignment is one key of a source of deepset, and its value.
type assignment struct {
	written string
	path    paths.Pattern
	value   cty.Value
	source  int
	// lastStar is the position in path of its last star, or -1. The steps before that
	// create nothing, since the star would find nothing there.
	lastStar int
}

// createsAt reports whether the step at some depth makes what is missing.
func (a *assignment) createsAt(depth int) bool { return depth > a.lastStar }

// setter applies the assignments of all the sources in one pass, so that a value is
// rebuilt once however many sources change it. Its methods take the assignments whose
// paths lead through a value, in the order of their sources, and how many steps led there.
type setter struct {
	Editor
	sources *source.List
	root    cty.Value
	// stack holds the assignments for each container that is open.
	stack []*assignment
}

// Set returns v with the value of each key of the sources at the path that the key spells.
func Set(c *call.Call, v cty.Value, sources *source.List) cty.Value {
	s := setter{Editor: Editor{Call: c}, sources: sources, root: v}
	assignments, known := s.readAssignments()
	if !known {
		all := []cty.Value{v}
		for _, from := range sources.All() {
			all = append(all, from.Value)
		}
		return sources.Marks.Apply(c.Read.Unknown(all...))
	}
	c.Budget.NextStage()
	v, _ = s.set(v, assignments, 0)
	return sources.Marks.Apply(v)
}

// readAssignments returns false if an unknown value hides some of the paths.
func (s *setter) readAssignments() (assignments []*assignment, known bool) {
	known = true
	for n, from := range s.sources.All() {
		// The keys of a marked source are secret, and every path here may repeat one.
		s.Call.At.Secret = s.Call.At.Secret || from.Secret
		switch {
		case from.Value.IsNull():
		case kind.MayBeNull(from.Value) || !kind.HasKnownKeys(from.Value):
			known = false
		default:
			s.sources.Read(n, func() {
				for key, value := range s.Call.Read.Attrs(from.Value) {
					assignments = append(assignments, s.readAssignment(key, value, n))
				}
			})
		}
	}
	return assignments, known
}

func (s *setter) readAssignment(key string, value cty.Value, source int) *assignment {
	s.Call.Budget.SpendBytes(len(key))
	a := &assignment{written: key, path: paths.Parse(key), value: value, source: source, lastStar: -1}
	s.Call.Budget.SpendSteps(len(a.path))
	for i, step := range a.path {
		switch step.Wildcard {
		case paths.AnySteps:
			fault.Raise(fault.Option, `the path %s has "**": expected a key, an index or "*" for each step`, fault.Quote(key))
		case paths.AnyStep:
			a.lastStar = i
		}
	}
	return a
}

// set applies assignments to v, which is cty.NilVal if it is missing.
func (s *setter) set(v cty.Value, assignments []*assignment, depth int) (_ cty.Value, verdict Verdict) {
	start := 0 // of those that go further in, since the last that ended here
	for i, a := range assignments {
		if len(a.path) > depth {
			continue
		}
		s.checkAlone(assignments, i)
		// What they do is about to be replaced, but their errors stand.
		s.setInside(v, assignments[start:i], depth)
		v = a.value
		verdict = Changed
		start = i + 1
	}
	v, inside := s.setInside(v, assignments[start:], depth)
	return v, max(verdict, inside)
}

// checkAlone fails if the assignment at i, whose path ends here, shares this place with
// another of its source. Keys have no order, so neither could be said to win.
func (s *setter) checkAlone(assignments []*assignment, i int) {
	a := assignments[i]
	for _, other := range assignments[max(i-1, 0):min(i+2, len(assignments))] {
		if other != a && other.source == a.source {
			s.fail(a, fault.Conflict, "overlaps %s: expected paths that lead to separate places, or a later source for the one that wins", fault.Quote(other.written))
		}
	}
}

// setInside is set for assignments whose paths all go on into v.
func (s *setter) setInside(v cty.Value, assignments []*assignment, depth int) (cty.Value, Verdict) {
	if len(assignments) == 0 {
		return v, Same
	}
	if v == cty.NilVal || v.IsNull() {
		if !slices.ContainsFunc(assignments, func(a *assignment) bool { return a.createsAt(depth) }) {
			return v, Same
		}
		v = standIn(v)
	}
	inner := marks.Without(v)
	switch ty := v.Type(); {
	case kind.MayBeNull(inner):
	case kind.HasKnownKeys(inner):
		return s.setAttrs(v, assignments, depth)
	case !kind.MayBeContainer(ty) || ty.IsSetType():
		s.fail(assignments[0], fault.Mismatch, "goes into %s: expected an object or a list", kind.Describe(v))
	case inner.IsKnown():
		return s.setElements(v, assignments, depth)
	}
	reachable := []cty.Value{v}
	for _, a := range assignments {
		reachable = append(reachable, a.value)
	}
	return s.Call.Read.Unknown(reachable...), Changed
}

// standIn returns the object that takes the place of a value that is missing or null.
func standIn(v cty.Value) cty.Value {
	if v == cty.NilVal {
		return cty.EmptyObjectVal
	}
	return emptyLike(v.Type()).WithSameMarks(v)
}

func (s *setter) setAttrs(v cty.Value, assignments []*assignment, depth int) (cty.Value, Verdict) {
	routes := newRoutes(assignments, depth)
	return s.Object(v, routes.created, func(key string, attr cty.Value) (cty.Value, Verdict) {
		mark := len(s.stack)
		s.stack = routes.appendFor(s.stack, key)
		through := s.stack[mark:]
		if attr == cty.NilVal {
			through = s.fromCreation(through, depth)
		}
		s.Call.Budget.SpendSteps(len(through))
		attr, verdict := s.set(attr, through, depth+1)
		s.stack = s.stack[:mark]
		return attr, verdict
	})
}

// fromCreation leaves out of the assignments for a missing key those that come too early
// to find it there.
func (s *setter) fromCreation(assignments []*assignment, depth int) []*assignment {
	creator := assignments[slices.IndexFunc(assignments, func(a *assignment) bool { return a.createsAt(depth) })]
	if creator.path[depth].InBrackets {
		s.fail(creator, fault.Mismatch, "has an index, but there is no list: expected an element that is there, or a key after a dot")
	}
	return slices.DeleteFunc(assignments, func(a *assignment) bool { return a.source <= creator.source && !a.createsAt(depth) })
}

func (s *setter) setElements(v cty.Value, assignments []*assignment, depth int) (cty.Value, Verdict) {
	length := marks.Without(v).LengthInt()
	for _, a := range assignments {
		step := a.path[depth]
		index, _ := paths.ParseIndex(step.Text)
		switch {
		case step.IsName():
			s.fail(a, fault.Mismatch, `has a key for a list: expected an index or "*" before it`)
		case step.Wildcard == paths.Literal && index >= length:
			s.fail(a, fault.Mismatch, "has an index past the end of the list: expected an element that is there")
		}
	}
	routes := newRoutes(assignments, depth)
	return s.List(v, func(i int, element cty.Value) (cty.Value, Verdict) {
		mark := len(s.stack)
		s.stack = routes.appendForIndex(s.stack, i)
		s.Call.Budget.SpendSteps(len(s.stack) - mark)
		element, verdict := s.set(element, s.stack[mark:], depth+1)
		s.stack = s.stack[:mark]
		return element, verdict
	})
}

// fail reports what is wrong with the path of an assignment, at the current place.
func (s *setter) fail(a *assignment, class fault.Kind, format string, args ...any) {
	s.sources.Blame(a.source)
	s.Call.At.Root = s.root
	args = append([]any{s.sources.Mention(a.source), fault.Quote(a.written)}, args...)
	fault.Raise(class, "in source %s, the path %s "+format, args...)
}
