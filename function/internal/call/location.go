package call

import (
	"slices"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Location is where a call is in its input. A fault leaves it as it was, so Leave
// must never be deferred.
type Location struct {
	// Argument is the index of the argument that is being read. Only the code
	// that hands out arguments sets it, never an engine.
	Argument int
	// Reading is the source that is being read on its own, if any.
	Reading *fault.Source
	// Secret keeps every key and text out of an error, as marked options require.
	Secret bool

	path paths.Path
}

// Enter adds a step to the current path.
func (l *Location) Enter(step paths.Step) {
	budget.CheckDepth(len(l.path))
	if l.path == nil {
		l.path = make(paths.Path, 0, 4)
	}
	l.path = append(l.path, step)
}

// Leave undoes the last Enter.
func (l *Location) Leave() { l.path = l.path[:len(l.path)-1] }

// Respell changes the key of the last step.
func (l *Location) Respell(key string) { l.path[len(l.path)-1].Key = key }

// Path returns the current path, which is valid until the next Enter.
func (l *Location) Path() paths.Path { return l.path }

// Shown returns a copy of the path in which each secret step says so.
func (l *Location) Shown() paths.Path {
	path := slices.Clone(l.path)
	for i := range path {
		path[i].Secret = path[i].Secret || l.Secret
	}
	return path
}
