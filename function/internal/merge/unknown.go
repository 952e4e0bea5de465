package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// unknown returns the value so far where it cannot be built: an unknown with
// as much of a type as is certain, and the marks of all that could reach it.
func (p *place) unknown() cty.Value {
	ty := p.held[0].value.Type()
	for i := 1; i < len(p.held) && ty != cty.DynamicPseudoType; i++ {
		if !p.w.SameType(ty, p.held[i].value.Type()) {
			ty = cty.DynamicPseudoType
		}
	}
	if p.combined && (!p.w.IsExactType(ty) || !p.mergesToItself(ty)) {
		ty = cty.DynamicPseudoType
	}
	marks := p.reach()
	if p.report != nil {
		p.report.giveUp(marks)
	}
	return marks.Apply(value.Unknown(ty, p.shapes&null != 0))
}

// mergesToItself reports whether values of a type always merge into that type.
func (m *merger) mergesToItself(ty cty.Type) bool {
	switch {
	case ty.IsMapType():
		return isPlainMap(ty)
	case ty.IsCollectionType():
		return m.mergesToItself(ty.ElementType())
	case ty.IsObjectType():
		for _, attr := range ty.AttributeTypes() {
			if !m.mergesToItself(attr) {
				return false
			}
		}
		return !m.deletes
	}
	return !ty.IsTupleType()
}

// reach returns the marks that could be in the value once it is known.
func (p *place) reach() (marks value.Marks) {
	// Where the later value always wins, what one known object overrides in
	// another is gone, whatever the unknown values between them turn out to be.
	// It takes a merge to find that out, which is worth it only if there are marks.
	canNarrow := p.opens && !p.looksBack
	if !canNarrow || !p.narrowing {
		for i := range p.held {
			p.w.Inspect(p.held[i].value, &marks)
		}
		if !canNarrow || !marks.Any() {
			return marks
		}
		marks, p.narrowing = value.Marks{}, true
		defer func() { p.narrowing = false }()
	}

	known := place{merger: p.merger, policy: p.policy, parent: p.parent, state: p.state, depth: p.depth, opens: true, combined: true}
	for _, it := range p.held {
		if v := value.Unmarked(it.value); !it.maybe && v.IsKnown() && !v.IsNull() && value.IsObject(v.Type()) {
			known.held = append(known.held, it)
		} else {
			p.w.Inspect(it.value, &marks)
		}
	}
	// An empty object fixes the type, so that this cannot come back here.
	known.held = append(known.held, emptyItem)
	p.w.Inspect(known.mergeObjects(), &marks)
	return marks
}
