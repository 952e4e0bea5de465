package call

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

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
	// Root is the value in which the path starts: that argument, or a source in it.
	Root cty.Value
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

// Visible returns the path up to the first marked container, so that it applies to
// Root. go-cty has one kind of step for the key of an object, and another for a map's.
func (l *Location) Visible() cty.Path {
	path := l.Shown().Visible()
	ty := l.Root.Type()
	for i, step := range path {
		if attr, isKey := step.(cty.GetAttrStep); isKey && ty.IsMapType() {
			path[i] = cty.IndexStep{Key: cty.StringVal(attr.Name)}
		}
		ty = childType(ty, l.path[i])
	}
	return path
}

// childType returns the type that lies one step inside another, or cty.NilType.
func childType(ty cty.Type, step paths.Step) cty.Type {
	switch {
	case ty.IsCollectionType():
		return ty.ElementType()
	case ty.IsObjectType() && !step.IsIndex():
		return ty.AttributeTypes()[step.Key]
	case ty.IsTupleType() && step.IsIndex() && step.Index < ty.Length():
		return ty.TupleElementType(step.Index)
	}
	return cty.NilType
}
