package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/numbering"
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
		out := f.mergeAt(c, paths.Key(items[0].key, false), items)
		switch {
		case out.unsure:
			keysKnown = false
			f.call.Read.Inspect(out.value, &reachable)
		case !out.deleted:
			attrs[out.key] = out.value
		}
	}
	if !keysKnown {
		f.call.Read.Inspect(cty.ObjectVal(attrs), &reachable)
		if !IsPlainMap(ty) {
			ty = cty.DynamicPseudoType
		}
		return c.marks.Apply(reachable.Apply(build.Unknown(ty, false)))
	}

	merged := f.call.Build.Object(ty, attrs)
	// Several maps stay one only if their elements are primitives.
	mayStayAMap := len(p.held) == 1 || slices.ContainsFunc(p.held, func(it item) bool { return isUntypedMap(it.value.Type()) })
	if mayStayAMap {
		merged = f.unknownIfTypeOpen(p, merged)
	}
	return c.marks.Apply(merged)
}

// objectType returns the map type that the held objects merge into if the values
// still fit it, or cty.NilType for an object. It returns false if that, or the
// keys of one of them, cannot be known.
func (f *fold) objectType(p *place) (_ cty.Type, known bool) {
	allSure, hasSureObject, allPlainMaps := true, false, true
	for i := range p.held {
		v := p.held[i].value
		ty := v.Type()
		hidesKeys := !v.IsKnown() && !ty.IsObjectType() && kind.MayBeObject(ty)
		if hidesKeys {
			return cty.NilType, false
		}
		allSure = allSure && p.isSure(i)
		hasSureObject = hasSureObject || (p.isSure(i) && ty.IsObjectType())
		allPlainMaps = allPlainMaps && IsPlainMap(ty)
	}
	switch {
	case !allSure: // one object makes the result an object, whichever others take part
		return cty.NilType, hasSureObject
	case allPlainMaps || len(p.held) == 1:
		return f.collectionType(p.held), true
	}
	return cty.NilType, true
}

// IsPlainMap reports whether maps of a type stay a map when they merge.
func IsPlainMap(ty cty.Type) bool { return ty.IsMapType() && ty.ElementType().IsPrimitiveType() }

// isUntypedMap reports whether a map of a type may yet turn out to be a plain one.
func isUntypedMap(ty cty.Type) bool {
	return ty.IsMapType() && ty.ElementType() == cty.DynamicPseudoType
}

// groupAttrs puts the attributes of the held objects into c, by key. It returns
// false if an unknown value decides whether their keys are an error.
func (f *fold) groupAttrs(p *place, c *container) (known bool) {
	// An object that is opened only to delete its nulls is not a merged one.
	ignoreCase := f.settings.IgnoreCase && (len(p.held) > 1 || p.parent == nil)
	total, largest := countAttrs(p.held)
	c.reserve(total)
	c.keys.Expected = largest
	for i := range p.held {
		from := p.held[i]
		from.mayBeAbsent = !p.isSure(i)
		v := c.marks.Take(from.value)
		if v.IsNull() || !kind.IsObject(v.Type()) {
			continue // it was only a candidate, and would have been replaced
		}
		f.blame(&from)
		add := func(attr item) (added bool) {
			clash := c.add(f.numberKey(&c.keys, attr.key, ignoreCase), attr)
			if clash != nil && p.isCertainlyMerged(i) {
				f.failCaseClash(clash, attr.key)
			}
			return clash == nil
		}
		for key, attr := range f.call.Read.Attrs(v) {
			if !add(from.attr(key, attr)) {
				return false
			}
		}
		for _, key := range from.deletedKeys() {
			if !add(from.deletionOf(key)) {
				return false
			}
		}
	}
	return true
}

// numberKey returns the number of a key in a table, which it adds if it is new.
func (f *fold) numberKey(keys *numbering.Table, key string, ignoreCase bool) (n int) {
	if ignoreCase {
		f.spelled = appendFolded(f.spelled[:0], key)
		n, _ = numbering.Number(keys, f.spelled)
	} else {
		n, _ = numbering.Number(keys, key)
	}
	return n
}

// countAttrs returns about how many attributes some objects have in all, and how many
// the largest has.
func countAttrs(objects []item) (total, largest int) {
	for i := range objects {
		n := 0
		v := objects[i].value
		switch {
		case v.Type().IsObjectType():
			n = len(v.Type().AttributeTypes())
		case v.Type().IsMapType() && !v.IsMarked() && !v.IsNull():
			n = v.LengthInt()
		}
		total = min(total+n, budget.MaxValues) // shared values must not make us reserve gigabytes
		largest = max(largest, n)
	}
	return total, largest
}

// isCertainlyMerged reports whether held[i] is a source, or is certain to merge with
// another object.
func (p *place) isCertainlyMerged(i int) bool {
	if !p.isSure(i) {
		return false
	}
	for j := range p.held {
		if j != i && p.isSure(j) {
			return true
		}
	}
	return p.parent == nil
}

// failCaseClash reports a key that differs only in case from another in its object.
func (f *fold) failCaseClash(other *item, key string) {
	fault.Raise(fault.Conflict, "source %s has both %s and %s: expected keys that differ in more than case",
		f.mention(other), fault.Text{Text: other.key, Secret: other.secret}, fault.Text{Text: key, Secret: other.secret})
}
