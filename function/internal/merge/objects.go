package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// mergeObjects merges the held objects key by key.
func (p *place) mergeObjects() cty.Value {
	ty, known := p.objectType()
	if !known {
		return p.unknown()
	}
	c := p.open(p.depth + 1)
	defer p.close(c)
	if !p.groupAttrs(c) {
		return p.unknown()
	}

	attrs := make(map[string]cty.Value, len(c.groups))
	fit, keysKnown := value.Fit{Type: ty}, true
	var reach value.Marks
	for n := range c.groups {
		items := c.gather(n)
		slices.Reverse(items)
		switch out := p.mergeAt(c, value.Key(items[0].key, false), items); {
		case out.unsure:
			keysKnown = false
			p.w.Inspect(out.value, &reach)
		case !out.absent && p.report == nil:
			attrs[out.key] = out.value
			fit.Add(p.w, out.value)
		}
	}
	if keysKnown && fit.Known() {
		return c.marks.Apply(p.w.Object(fit.Type, attrs))
	}
	p.w.Inspect(cty.ObjectVal(attrs), &reach)
	if !ty.IsMapType() || !p.mergesToItself(ty) {
		ty = cty.DynamicPseudoType
	}
	return c.marks.Apply(reach.Apply(value.Unknown(ty, false)))
}

// objectType returns the map type that the held objects merge into if the values
// still fit it, or cty.NilType for an object. It returns false if that, or the
// keys of one of them, cannot be known.
func (p *place) objectType() (_ cty.Type, known bool) {
	alone := len(p.held) == 1
	allSure, anObject, maps := true, false, true
	for i := range p.held {
		v := p.held[i].value
		ty := v.Type()
		if (ty.IsMapType() || ty == cty.DynamicPseudoType) && !v.IsKnown() {
			return cty.NilType, false
		}
		allSure = allSure && p.isSure(i)
		anObject = anObject || (p.isSure(i) && ty.IsObjectType())
		maps = maps && ty.IsMapType() && (alone || ty.ElementType().IsPrimitiveType() || ty.ElementType() == cty.DynamicPseudoType)
	}
	if !allSure || !maps {
		return cty.NilType, allSure || anObject
	}
	ty, known := p.collectionType(p.held)
	if ty.IsMapType() && !alone && !ty.ElementType().IsPrimitiveType() {
		ty = cty.NilType
	}
	return ty, known
}

func (m *merger) collectionType(items []item) (_ cty.Type, known bool) {
	return m.w.CollectionType(len(items), func(i int) cty.Value { return items[i].value })
}

// groupAttrs puts the attributes of the held objects into c by key, from the
// last object to the first. It returns false if an unknown value decides whether
// their keys are an error.
func (p *place) groupAttrs(c *container) bool {
	// An object that is opened only to delete its nulls is not a merged one.
	caseless := p.ignoreCase && (len(p.held) > 1 || p.parent == nil)
	var n int // the group of the current key
	overridden := func(key string) bool {
		if caseless {
			p.left = appendFolded(p.left[:0], key)
			n, _ = number(c, p.left)
		} else {
			n, _ = number(c, key)
		}
		return n < len(c.groups) && c.groups[n].settled
	}
	total, largest := p.countAttrs()
	c.reserve(total)
	c.expected = largest
	for i := len(p.held) - 1; i >= 0; i-- {
		from := p.held[i]
		from.maybe = !p.isSure(i)
		v := c.marks.Take(from.value)
		if v.IsNull() || !value.IsObject(v.Type()) {
			continue // it was only a candidate, and would have been replaced
		}
		p.blame(&from)
		for key, attr := range p.w.AttrsExcept(v, overridden) {
			if clash := c.add(n, from.child(key, attr)); clash != nil {
				p.failIfMerged(i, clash, key)
				return false
			}
			c.groups[n].settled = !from.maybe && p.overridesAll(attr.Type())
		}
	}
	return true
}

// overridesAll reports whether any value of a type beats all that came before
// it, so that those need not even be fetched.
func (m *merger) overridesAll(ty cty.Type) bool {
	return !m.looksBack && (ty.IsPrimitiveType() || (!m.combinesLists && value.IsList(ty)))
}

// countAttrs returns how many attributes the held objects have in all, and how
// many the largest has.
func (p *place) countAttrs() (total, largest int) {
	for i := range p.held {
		n := 0
		if v := p.held[i].value; v.Type().IsObjectType() {
			n = len(v.Type().AttributeTypes())
		} else if v.Type().IsMapType() && !v.IsMarked() && !v.IsNull() {
			n = v.LengthInt()
		}
		total, largest = min(total+n, value.MaxValues), max(largest, n)
	}
	return total, largest
}

// failIfMerged reports two keys of held[i] that differ only in case, unless it
// is not certain that the object merges with another.
func (p *place) failIfMerged(i int, clash *item, key string) {
	merged := p.parent == nil
	for j := range p.held {
		merged = merged || (j != i && p.isSure(j))
	}
	if merged && p.isSure(i) {
		p.w.Failf("source %d has both %s and %s: expected keys that differ in more than case",
			clash.source, p.w.Quote(clash.key, clash.secret), p.w.Quote(key, clash.secret))
	}
}
