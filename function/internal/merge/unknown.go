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
	ty := f.call.Build.Common(len(p.held), func(i int) cty.Type { return p.held[i].value.Type() })
	if ty == cty.NilType || (p.combined && (!f.call.Build.IsExact(ty) || !f.mergesToItself(ty))) {
		ty = cty.DynamicPseudoType
	}
	reachable := f.reachableMarks(p)
	f.observer.hidden(p, reachable)
	return reachable.Apply(build.Unknown(ty, p.shapes&null != 0))
}

// mergesToItself reports whether values of a type always merge into that type.
func (f *fold) mergesToItself(ty cty.Type) bool {
	switch {
	case ty.IsMapType():
		return IsPlainMap(ty)
	case ty.IsCollectionType():
		return f.mergesToItself(ty.ElementType())
	case ty.IsObjectType():
		for _, attr := range ty.AttributeTypes() {
			if !f.mergesToItself(attr) {
				return false
			}
		}
		return !f.settings.deletes && !f.settings.Directives
	}
	return !ty.IsTupleType()
}

// reachableMarks returns the marks that could be in the value once it is known.
func (f *fold) reachableMarks(p *place) (reachable marks.Set) {
	// Where the later value always wins, what one known object overrides in
	// another is gone, whatever the unknown values between them turn out to be.
	// It takes a merge to find that out, which is worth it only if there are marks.
	canNarrow := p.opens && !f.settings.needsEarlierValues()
	if !canNarrow || !f.narrowing {
		for i := range p.held {
			f.call.Read.Inspect(p.held[i].value, &reachable)
		}
		if !canNarrow || !reachable.Any() {
			return reachable
		}
		reachable, f.narrowing = marks.Set{}, true
		defer func() { f.narrowing = false }()
	}

	known := place{policy: p.policy, parent: p.parent, state: p.state, depth: p.depth, opens: true, combined: true}
	for _, it := range p.held {
		if v := marks.Without(it.value); !it.maybe && v.IsKnown() && !v.IsNull() && kind.IsObject(v.Type()) {
			known.held = append(known.held, it)
		} else {
			f.call.Read.Inspect(it.value, &reachable)
		}
	}
	// An empty object fixes the type, so that this cannot come back here.
	known.held = append(known.held, emptyItem)
	f.unobserved(func() { f.call.Read.Inspect(f.mergeObjects(&known), &reachable) })
	return reachable
}
