package merge

import (
	"bytes"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fingerprint"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// ignoreFilter follows a path through the patterns of the option ignore. It is a
// fingerprint.Filter.
type ignoreFilter struct {
	fold *fold
	// states has one for each step so far, and one for the start. Those beyond depth are
	// kept for their memory.
	states []paths.State
	depth  int
}

// Enter implements fingerprint.Filter.
func (g *ignoreFilter) Enter(step paths.Step) bool {
	if len(g.states) == g.depth+1 {
		g.states = append(g.states, nil)
	}
	f := g.fold
	g.states[g.depth+1] = f.match(f.settings.ignore, g.states[g.depth+1], g.states[g.depth], step)
	if len(f.matches) > 0 {
		return false
	}
	g.depth++
	return true
}

// Leave implements fingerprint.Filter.
func (g *ignoreFilter) Leave() { g.depth-- }

// moveTo goes to a path, or returns false if that or a place above it is ignored.
func (g *ignoreFilter) moveTo(path paths.Path) bool {
	patterns := g.fold.settings.ignore
	if g.states == nil {
		g.states = []paths.State{patterns.Start()}
	}
	g.depth = 0
	if len(patterns.Matches(nil, g.states[0])) > 0 {
		return false
	}
	for _, step := range path {
		if !g.Enter(step) {
			return false
		}
	}
	return true
}

// isIgnored reports whether nothing at the current path counts as a difference.
func (f *fold) isIgnored() bool {
	return f.settings.ignore != nil && !f.ignoring.moveTo(f.call.At.Path())
}

// filterHere returns what leaves out the ignored parts of the values at the current path,
// which must not be ignored itself. It returns nil if no part of them can be.
func (f *fold) filterHere() fingerprint.Filter {
	if f.settings.ignore == nil {
		return nil
	}
	g := &f.ignoring
	g.moveTo(f.call.At.Path())
	if len(g.states[g.depth]) == 0 {
		return nil
	}
	return g
}

// compare reports whether two values are the same data, apart from what a filter leaves
// out. It collects the marks of all that it compares. Unless known is true, same means nothing.
func (f *fold) compare(a, b cty.Value, filter fingerprint.Filter, found *marks.Set) (same, known bool) {
	var leftKnown, rightKnown bool
	f.left, leftKnown = f.fingerprints.AppendFiltered(f.left[:0], a, filter, found)
	f.right, rightKnown = f.fingerprints.AppendFiltered(f.right[:0], b, filter, found)
	return bytes.Equal(f.left, f.right), leftKnown && rightKnown
}
