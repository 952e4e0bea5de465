package edit

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// everyChild is the key of the defaults that apply to each attribute or element.
const everyChild = "*"

// isStarKey reports whether a key of the defaults is a star after any number of
// backslashes. With some, it stands for the key that has one fewer.
func isStarKey(key string) bool { return strings.TrimLeft(key, `\`) == everyChild }

// Defaults are those for one place, read once however many values they fill.
type Defaults struct {
	value cty.Value // as given

	// These are set if value is an object with known keys.
	opened bool
	keys   []string
	named  map[string]*Defaults
	every  *Defaults
	// forElements is the same without every, for the objects in a list. It is nil if
	// there are no named keys.
	forElements *Defaults

	// These hold what takes the place of a missing value, once it has been needed.
	created   cty.Value
	creation  Verdict
	isCreated bool
}

// ReadDefaults prepares the defaults for one call of Fill.
func ReadDefaults(c *call.Call, given cty.Value) *Defaults { return readDefaults(&c.Read, given, 0) }

func readDefaults(r *walk.Reader, given cty.Value, depth int) *Defaults {
	inner := marks.Without(given)
	d := &Defaults{value: given, opened: kind.HasKnownKeys(inner) && !kind.MayBeNull(inner)}
	if !d.opened {
		return d
	}
	budget.CheckDepth(depth)
	d.named = make(map[string]*Defaults, inner.LengthInt())
	for key, attr := range r.Attrs(inner) {
		child := readDefaults(r, attr, depth+1)
		if key == everyChild {
			d.every = child
			continue
		}
		if isStarKey(key) {
			key = key[1:]
		}
		d.keys = append(d.keys, key)
		d.named[key] = child
	}
	if d.keys != nil {
		d.forElements = &Defaults{value: given, opened: true, keys: d.keys, named: d.named}
		d.forElements.forElements = d.forElements
	}
	return d
}

// isHidden reports whether the defaults may be an object whose keys are not known.
func (d *Defaults) isHidden() bool {
	return !d.opened && !d.value.IsKnown() && kind.MayBeObject(d.value.Type())
}

// mayHaveStar reports whether defaults of a type could have a key that is not plain data.
func mayHaveStar(ty cty.Type) bool {
	if !ty.IsObjectType() {
		return kind.MayBeObject(ty)
	}
	for key := range ty.AttributeTypes() {
		if isStarKey(key) {
			return true
		}
	}
	return false
}

// filler puts defaults into a value.
type filler struct {
	Editor
	createsObjects bool
}

// Fill returns v with what is missing or null in it taken from the defaults. Unless
// createObjects is true, it fills only the objects that are there.
func Fill(c *call.Call, v cty.Value, d *Defaults, createObjects bool) cty.Value {
	f := filler{Editor: Editor{Call: c}, createsObjects: createObjects}
	filled, _ := f.fill(v, d)
	return filled
}

// create returns what the defaults put where there is nothing. The verdict is
// Removed if that is nothing too.
func (f *filler) create(d *Defaults) (cty.Value, Verdict) {
	if !d.isCreated {
		d.created, d.creation = f.createAnew(d)
		d.isCreated = true
	}
	return d.created, d.creation
}

func (f *filler) createAnew(d *Defaults) (cty.Value, Verdict) {
	switch {
	case d.opened && !f.createsObjects:
		return d.value, Removed
	case d.isHidden() && (!f.createsObjects || f.Call.Build.Contains(d.value.Type(), mayHaveStar)):
		return f.Call.Read.Unknown(d.value), Unsure
	case d.keys == nil && d.every == nil:
		return d.value, Changed
	}
	created, _ := f.fill(emptyLike(d.value.Type()), d)
	inner := marks.Without(created)
	hasCertainKey := slices.ContainsFunc(d.keys, func(key string) bool { return d.named[key].creation == Changed })
	switch {
	case inner.IsKnown() && inner.LengthInt() == 0:
		return created, Removed
	case !inner.IsKnown() && !hasCertainKey:
		return created, Unsure
	}
	return created, Changed
}

// fill returns v with the defaults in it.
func (f *filler) fill(v cty.Value, d *Defaults) (cty.Value, Verdict) {
	inner := marks.Without(v)
	mayHaveChildren := d.opened || d.isHidden()
	nothingForElements := d.opened && d.keys == nil && d.every == nil
	var verdict Verdict
	switch ty := v.Type(); {
	case inner.IsNull():
		return f.fillNull(v, d)
	case kind.MayBeNull(inner):
		return f.fillUnknown(v, d)
	case !kind.MayBeContainer(ty) || !mayHaveChildren || (kind.IsList(ty) && nothingForElements):
		return v, Same
	case d.opened && kind.HasKnownKeys(inner):
		v, verdict = f.Object(v, d.keys, func(key string, attr cty.Value) (cty.Value, Verdict) { return f.fillAttr(attr, d.named[key], d.every) })
	case d.opened && d.every == nil && !f.mayHoldObjects(ty):
		return v, Same
	case d.opened && f.Call.Read.HasKnownElements(inner):
		v, verdict = f.List(v, func(_ int, element cty.Value) (cty.Value, Verdict) { return f.fillElement(element, d) })
	default:
		return f.Call.Read.Unknown(v, d.value), Changed
	}
	if d.value.IsMarked() { // the defaults were opened
		return v.WithSameMarks(d.value), Changed
	}
	return v, verdict
}

// mayHoldObjects reports whether values of a type are objects, or lists that could have some.
func (f *filler) mayHoldObjects(ty cty.Type) bool {
	// The elements of a tuple are looked at one by one, which costs no more.
	return ty.IsTupleType() || f.Call.Build.Contains(ty, kind.MayBeObject)
}

// fillAttr fills an attribute, which may be missing, from the defaults for its key
// and then from those for every key. Either may be nil.
func (f *filler) fillAttr(attr cty.Value, named, every *Defaults) (_ cty.Value, verdict Verdict) {
	if attr == cty.NilVal {
		attr, verdict = f.create(named)
	} else if named != nil {
		attr, verdict = f.fill(attr, named)
	}
	if every == nil || verdict == Removed {
		return attr, verdict
	}
	attr, again := f.fill(attr, every)
	return attr, max(verdict, again)
}

// fillElement fills an element of a list from the defaults for that list: from their
// named keys if it is an object, and then from those for every element.
func (f *filler) fillElement(element cty.Value, d *Defaults) (_ cty.Value, verdict Verdict) {
	inner := marks.Without(element)
	switch {
	case d.forElements == nil || inner.IsNull() || !f.mayHoldObjects(inner.Type()):
	case kind.MayBeNull(inner): // it takes the named keys only if it is not
		element, verdict = f.Call.Read.Unknown(element, d.value), Changed
	default:
		element, verdict = f.fill(element, d.forElements)
	}
	if d.every == nil {
		return element, verdict
	}
	element, again := f.fill(element, d.every)
	return element, max(verdict, again)
}

// fillNull fills a null, whose marks go on what it let in.
func (f *filler) fillNull(null cty.Value, d *Defaults) (cty.Value, Verdict) {
	created, creation := f.create(d)
	inner := marks.Without(created)
	typed := null.Type() != cty.DynamicPseudoType
	// Of two nulls the first stays, unless only the default has a type.
	firstNullStays := inner.IsNull() && (typed || inner.Type() == cty.DynamicPseudoType)
	switch {
	case creation == Removed || firstNullStays:
		if !created.IsMarked() {
			return null, Same
		}
		return null.WithSameMarks(created), Changed
	case typed && kind.MayBeNull(inner) && !f.Call.Build.Same(null.Type(), inner.Type()):
		return f.Call.Read.Unknown(null, created), Changed
	}
	return created.WithSameMarks(null), Changed
}

// fillUnknown fills a value that may turn out to be null.
func (f *filler) fillUnknown(v cty.Value, d *Defaults) (cty.Value, Verdict) {
	ty, fallback := v.Type(), marks.Without(d.value)
	if fallback.IsNull() && !d.value.IsMarked() {
		return v, Same
	}
	var reachable marks.Set
	f.Call.Read.Inspect(v, &reachable)
	f.Call.Read.Inspect(d.value, &reachable)
	if kind.MayBeObject(fallback.Type()) || !f.Call.Build.Same(ty, fallback.Type()) {
		ty = cty.DynamicPseudoType
	}
	return reachable.Apply(build.Unknown(ty, kind.MayBeNull(fallback))), Changed
}
