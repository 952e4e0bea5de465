package edit

import (
	"slices"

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

// Defaults are those for one place, read once however many values they fill.
type Defaults struct {
	value cty.Value // as given

	// If value is an object with known keys:
	opened bool
	keys   []string
	named  map[string]*Defaults
	every  *Defaults

	// What takes the place of a missing value, once it has been needed.
	created   cty.Value
	creation  Verdict
	isCreated bool
}

type filler struct{ Editor }

// Fill returns v with what is missing or null in it taken from the defaults.
func Fill(c *call.Call, v cty.Value, d *Defaults) cty.Value {
	filled, _ := (&filler{Editor{Call: c}}).fill(v, d)
	return filled
}

// ReadDefaults prepares the defaults for one call of Fill.
func ReadDefaults(c *call.Call, given cty.Value) *Defaults { return readDefaults(&c.Read, given, 0) }

func readDefaults(r *walk.Reader, given cty.Value, depth int) *Defaults {
	d := &Defaults{value: given}
	inner := marks.Without(given)
	if d.opened = kind.HasKnownKeys(inner) && !kind.MayBeNull(inner); !d.opened {
		return d
	}
	budget.CheckDepth(depth)
	d.named = make(map[string]*Defaults, inner.LengthInt())
	for key, attr := range r.Attrs(inner) {
		if key == everyChild {
			d.every = readDefaults(r, attr, depth+1)
		} else {
			d.keys, d.named[key] = append(d.keys, key), readDefaults(r, attr, depth+1)
		}
	}
	return d
}

// isHidden reports whether the defaults may be an object whose keys are not known.
func (d *Defaults) isHidden() bool {
	return !d.opened && !d.value.IsKnown() && kind.MayBeObject(d.value.Type())
}

func mayHaveStar(ty cty.Type) bool {
	return kind.MayBeObject(ty) && (!ty.IsObjectType() || ty.HasAttribute(everyChild))
}

// create returns what the defaults put where there is nothing. The verdict is
// Removed if that is nothing too.
func (f *filler) create(d *Defaults) (cty.Value, Verdict) {
	if d.isCreated {
		return d.created, d.creation
	}
	d.created, d.creation, d.isCreated = d.value, Changed, true
	switch {
	case d.isHidden() && f.Call.Build.Contains(d.value.Type(), mayHaveStar):
		d.created, d.creation = f.Call.Read.Unknown(d.value), Unsure
	case d.opened && (d.keys != nil || d.every != nil):
		empty := cty.EmptyObjectVal
		if ty := d.value.Type(); ty.IsMapType() {
			empty = cty.MapValEmpty(ty.ElementType())
		}
		d.created, _ = f.fill(empty, d)
		if inner := marks.Without(d.created); inner.IsKnown() && inner.LengthInt() == 0 {
			d.creation = Removed
		} else if !inner.IsKnown() && !slices.ContainsFunc(d.keys, func(key string) bool { return d.named[key].creation == Changed }) {
			d.creation = Unsure
		}
	}
	return d.created, d.creation
}

// fill returns v with the defaults in it.
func (f *filler) fill(v cty.Value, d *Defaults) (cty.Value, Verdict) {
	ty, inner := v.Type(), marks.Without(v)
	var verdict Verdict
	switch {
	case inner.IsNull():
		return f.fillNull(v, d)
	case kind.MayBeNull(inner):
		return f.fillUnknown(v, d)
	case !kind.MayBeContainer(ty) || (!d.opened && !d.isHidden()) || (d.opened && kind.IsList(ty) && d.every == nil):
		return v, Same
	case d.opened && kind.HasKnownKeys(inner):
		v, verdict = f.Object(v, d.keys, func(key string, attr cty.Value) (cty.Value, Verdict) { return f.fillAttr(attr, d.named[key], d.every) })
	case d.opened && f.Call.Read.HasKnownElements(inner):
		v, verdict = f.List(v, func(_ int, element cty.Value) (cty.Value, Verdict) { return f.fill(element, d.every) })
	default:
		return f.Call.Read.Unknown(v, d.value), Changed
	}
	if d.value.IsMarked() { // the defaults were opened
		return v.WithSameMarks(d.value), Changed
	}
	return v, verdict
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

// fillNull fills a null, whose marks go on what it let in.
func (f *filler) fillNull(null cty.Value, d *Defaults) (cty.Value, Verdict) {
	created, creation := f.create(d)
	// Of two nulls the first stays, unless only the default has a type.
	switch inner, typed := marks.Without(created), null.Type() != cty.DynamicPseudoType; {
	case creation == Removed || (inner.IsNull() && (typed || inner.Type() == cty.DynamicPseudoType)):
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
