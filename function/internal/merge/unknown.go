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
	if p.combined && !(p.w.IsExactType(ty) && p.mergesToItself(ty)) {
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
		return ty.ElementType().IsPrimitiveType()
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
func (p *place) reach() value.Marks {
	// Where the later value always wins, what one known object overrides in
	// another is gone whatever the unknown values between them turn out to be.
	laterWins := p.opens && !p.looksBack
	known := place{merger: p.merger, policy: p.policy, parent: p.parent, state: p.state, depth: p.depth, opens: true, combined: true}

	var marks value.Marks
	for _, it := range p.held {
		if laterWins && !it.maybe && it.value.IsKnown() && !it.value.IsNull() && value.IsObject(it.value.Type()) {
			known.held = append(known.held, it)
		} else {
			p.w.Inspect(it.value, &marks)
		}
	}
	if len(known.held) > 0 {
		// An empty object fixes the type, so that this cannot come back here.
		known.held = append(known.held, item{value: cty.EmptyObjectVal, source: -1})
		merged, _ := known.mergeObjects()
		p.w.Inspect(merged, &marks)
	}
	return marks
}
