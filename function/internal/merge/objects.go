package merge

import (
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
	if !isPlainMap(ty) {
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
		maps = maps && ty.IsMapType() && (alone || isPlainMap(ty) || isUntypedMap(ty))
	}
	if !allSure || !maps {
		return cty.NilType, allSure || anObject
	}
	ty, known := p.collectionType(p.held)
	if !alone && !isPlainMap(ty) {
		ty = cty.NilType
	}
	return ty, known
}

// isPlainMap reports whether maps of a type stay a map when they merge.
func isPlainMap(ty cty.Type) bool { return ty.IsMapType() && ty.ElementType().IsPrimitiveType() }

// isUntypedMap reports whether a map of a type may yet turn out to be a plain one.
func isUntypedMap(ty cty.Type) bool {
	return ty.IsMapType() && ty.ElementType() == cty.DynamicPseudoType
}

func (m *merger) collectionType(items []item) (_ cty.Type, known bool) {
	return m.w.CollectionType(len(items), func(i int) cty.Value { return items[i].value })
}

// groupAttrs puts the attributes of the held objects into c, by key. It returns
// false if an unknown value decides whether their keys are an error.
func (p *place) groupAttrs(c *container) bool {
	// An object that is opened only to delete its nulls is not a merged one.
	caseless := p.ignoreCase && (len(p.held) > 1 || p.parent == nil)
	total, largest := p.countAttrs()
	c.reserve(total)
	c.expected = largest
	for i := range p.held {
		from := p.held[i]
		from.maybe = !p.isSure(i)
		v := c.marks.Take(from.value)
		if v.IsNull() || !value.IsObject(v.Type()) {
			continue // it was only a candidate, and would have been replaced
		}
		p.blame(&from)
		for key, attr := range p.w.Attrs(v) {
			var n int
			if caseless {
				p.left = appendFolded(p.left[:0], key)
				n, _ = number(&c.numbering, p.left)
			} else {
				n, _ = number(&c.numbering, key)
			}
			if clash := c.add(n, from.child(key, attr)); clash != nil {
				p.failIfMerged(i, clash, key)
				return false
			}
		}
	}
	return true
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
