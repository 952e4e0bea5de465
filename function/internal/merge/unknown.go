package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// unknown returns the value so far where it cannot be built: an unknown with
// as much of a type as is certain, and the marks of all that could reach it.
func (f *fold) unknown(p *place) cty.Value {
	ty := f.commonType(p.held)
	keepsType := ty != cty.NilType && (!p.combined || (f.call.Build.IsExact(ty) && f.mergesToItself(ty)))
	if !keepsType {
		ty = cty.DynamicPseudoType
	}
	reachable := f.reachableMarks(p)
	f.observer.hidden(p, reachable)
	return reachable.Apply(build.Unknown(ty, p.shapes.has(null)))
}

// mergesToItself reports whether values of a type always merge into that type.
func (f *fold) mergesToItself(ty cty.Type) bool {
	switch {
	case ty.IsMapType():
		return IsPlainMap(ty)
	case ty.IsCollectionType():
		return f.mergesToItself(ty.ElementType())
	case ty.IsObjectType():
		// An object that loses a key has another type.
		if f.settings.nullsDelete || f.settings.Directives {
			return false
		}
		for _, attr := range ty.AttributeTypes() {
			if !f.mergesToItself(attr) {
				return false
			}
		}
		return true
	}
	return !ty.IsTupleType() // which can grow
}

// reachableMarks returns the marks that could be in the value once it is known.
func (f *fold) reachableMarks(p *place) marks.Set {
	canNarrow := p.opensObjects && f.dropsLosers
	if canNarrow && f.narrowing { // the place above has found that there are marks
		return f.survivingMarks(p)
	}
	var all marks.Set
	for i := range p.held {
		f.call.Read.Inspect(p.held[i].value, &all)
	}
	// Narrowing them down takes a merge, which is worth it only if there are any.
	if !canNarrow || !all.Any() {
		return all
	}
	f.narrowing = true
	surviving := f.survivingMarks(p)
	f.narrowing = false
	return surviving
}

// survivingMarks leaves out the marks of what one known object overrides in another.
// Where the later value always wins, that is gone whatever the unknown values between
// them turn out to be.
func (f *fold) survivingMarks(p *place) (surviving marks.Set) {
	known := place{policy: p.policy, parent: p.parent, state: p.state, depth: p.depth, opensObjects: true, combined: true}
	for _, it := range p.held {
		v := it.value
		if !it.mayBeAbsent && v.IsKnown() && !v.IsNull() && kind.IsObject(v.Type()) {
			known.held = append(known.held, it)
		} else {
			f.call.Read.Inspect(v, &surviving)
		}
	}
	// An empty object fixes the type, so that this cannot come back here.
	known.held = append(known.held, emptyItem)
	f.unobserved(func() { f.call.Read.Inspect(f.mergeObjects(&known), &surviving) })
	return surviving
}
