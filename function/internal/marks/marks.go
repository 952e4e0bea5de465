// Package marks collects the marks that are bound for one value of a result.
//
// Marks move in four ways, in every engine:
//
//   - A value that passes through whole is not unmarked, so it keeps its own.
//   - A container that is opened gives its marks to the container that
//     receives its keys, and a value that decides something by being null or
//     empty gives them to what it decided. Both use Set.Take.
//   - A value that is compared, or that could still reach an unknown result,
//     gives every mark inside it, through walk.Reader.Inspect or a fingerprint.
//   - A value that is simply overridden is dropped with its marks.
package marks

import (
	"maps"

	"github.com/zclconf/go-cty/cty"
)

// Set holds the marks collected so far. The zero value is empty.
type Set struct{ marks cty.ValueMarks }

// Take collects the marks on v itself, and returns v without them.
func (s *Set) Take(v cty.Value) cty.Value {
	if !v.IsMarked() {
		return v
	}
	return s.takeMarked(v)
}

// takeMarked is the rare case of Take, kept apart so that the common one stays small.
func (s *Set) takeMarked(v cty.Value) cty.Value {
	v, marks := v.Unmark()
	if s.marks == nil {
		s.marks = marks // Unmark returned a copy
	} else {
		maps.Copy(s.marks, marks)
	}
	return v
}

// TakeNested collects the marks that an unknown value holds for its future
// contents. From go-cty 1.20 on there can be some, and only UnmarkDeep sees
// them on every version.
func (s *Set) TakeNested(unknown cty.Value) {
	if !unknown.Type().IsPrimitiveType() {
		_, nested := unknown.UnmarkDeep()
		s.Add(Set{nested})
	}
}

// Add collects everything that other holds.
func (s *Set) Add(other Set) {
	switch {
	case !other.Any():
		// There is nothing to add.
	case s.marks == nil:
		s.marks = maps.Clone(other.marks)
	default:
		maps.Copy(s.marks, other.marks)
	}
}

// Any reports whether a mark has been collected.
func (s Set) Any() bool { return len(s.marks) > 0 }

// Apply returns v with the collected marks added.
func (s Set) Apply(v cty.Value) cty.Value {
	if !s.Any() {
		return v
	}
	return v.WithMarks(s.marks)
}

// Without returns v without its own marks, for a look at what it is.
func Without(v cty.Value) cty.Value {
	if v.IsMarked() {
		v, _ = v.Unmark()
	}
	return v
}
