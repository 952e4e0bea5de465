package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// mergeObjects merges the held objects key by key.
func (f *fold) mergeObjects(p *place) cty.Value {
	ty, known := f.objectType(p)
	if !known {
		return f.unknown(p)
	}
	c := f.open(p, p.depth+1)
	defer f.close(c)
	if !f.groupAttrs(p, c) {
		return f.unknown(p)
	}

	attrs := make(map[string]cty.Value, len(c.groups))
	keysKnown := true
	var reachable marks.Set
	for n := range c.groups {
		items := c.gather(n)
		switch out := f.mergeAt(c, paths.Key(items[0].key, false), items); {
		case out.unsure:
			keysKnown = false
			f.call.Read.Inspect(out.value, &reachable)
		case !out.absent:
			attrs[out.key] = out.value
		}
	}
	if keysKnown {
		merged := f.call.Build.Object(ty, attrs)
		if len(p.held) == 1 || slices.ContainsFunc(p.held, func(it item) bool { return isUntypedMap(it.value.Type()) }) {
			merged = f.settle(p, merged)
		}
		return c.marks.Apply(merged)
	}
	f.call.Read.Inspect(cty.ObjectVal(attrs), &reachable)
	if !IsPlainMap(ty) {
		ty = cty.DynamicPseudoType
	}
	return c.marks.Apply(reachable.Apply(build.Unknown(ty, false)))
}

// objectType returns the map type that the held objects merge into if the values
// still fit it, or cty.NilType for an object. It returns false if that, or the
// keys of one of them, cannot be known.
func (f *fold) objectType(p *place) (_ cty.Type, known bool) {
	alone := len(p.held) == 1
	allSure, anObject, plainMaps := true, false, true
	for i := range p.held {
		v := p.held[i].value
		ty := v.Type()
		if !ty.IsObjectType() && kind.MayBeObject(ty) && !v.IsKnown() {
			return cty.NilType, false
		}
		allSure = allSure && p.isSure(i)
		anObject = anObject || (p.isSure(i) && ty.IsObjectType())
		plainMaps = plainMaps && (alone || IsPlainMap(ty))
	}
	if !allSure || !plainMaps {
		return cty.NilType, allSure || anObject
	}
	return f.collectionType(p.held), true
}

// IsPlainMap reports whether maps of a type stay a map when they merge.
func IsPlainMap(ty cty.Type) bool { return ty.IsMapType() && ty.ElementType().IsPrimitiveType() }

// isUntypedMap reports whether a map of a type may yet turn out to be a plain one.
func isUntypedMap(ty cty.Type) bool {
	return ty.IsMapType() && ty.ElementType() == cty.DynamicPseudoType
}

// groupAttrs puts the attributes of the held objects into c, by key. It returns
// false if an unknown value decides whether their keys are an error.
func (f *fold) groupAttrs(p *place, c *container) bool {
	// An object that is opened only to delete its nulls is not a merged one.
	caseless := f.settings.IgnoreCase && (len(p.held) > 1 || p.parent == nil)
	total, largest := countAttrs(p.held)
	c.reserve(total)
	c.expected = largest
	for i := range p.held {
		from := p.held[i]
		from.maybe = !p.isSure(i)
		v := c.marks.Take(from.value)
		if v.IsNull() || !kind.IsObject(v.Type()) {
			continue // it was only a candidate, and would have been replaced
		}
		f.blame(&from)
		add := func(key string, attr cty.Value, d *directives) bool {
			var n int
			if caseless {
				f.left = appendFolded(f.left[:0], key)
				n, _ = number(&c.numbering, f.left)
			} else {
				n, _ = number(&c.numbering, key)
			}
			clash := c.add(n, from.child(key, attr, d))
			if clash != nil {
				f.failIfMerged(p, i, clash, key)
			}
			return clash == nil
		}
		for key, attr := range f.call.Read.Attrs(v) {
			if !add(key, attr, from.directives.ofAttr(key)) {
				return false
			}
		}
		for _, key := range from.deletedKeys() {
			if !add(key, untypedNullVal, deletion) {
				return false
			}
		}
	}
	return true
}

// countAttrs returns how many attributes some objects have in all, and how many
// the largest has.
func countAttrs(objects []item) (total, largest int) {
	for i := range objects {
		n := 0
		if v := objects[i].value; v.Type().IsObjectType() {
			n = len(v.Type().AttributeTypes())
		} else if v.Type().IsMapType() && !v.IsMarked() && !v.IsNull() {
			n = v.LengthInt()
		}
		total, largest = min(total+n, budget.MaxValues), max(largest, n)
	}
	return total, largest
}

// failIfMerged reports two keys of held[i] that differ only in case, unless it
// is not certain that the object merges with another.
func (f *fold) failIfMerged(p *place, i int, clash *item, key string) {
	merged := p.parent == nil
	for j := range p.held {
		merged = merged || (j != i && p.isSure(j))
	}
	if merged && p.isSure(i) {
		fault.Raise(fault.Conflict, "source %s has both %s and %s: expected keys that differ in more than case",
			f.mention(clash), fault.Text{Text: clash.key, Secret: clash.secret}, fault.Text{Text: key, Secret: clash.secret})
	}
}
