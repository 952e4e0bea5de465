package value

import (
	"maps"

	"github.com/zclconf/go-cty/cty"
)

// Marks collects the marks that are bound for one value of a result. The zero
// value is empty.
//
// Marks move in four ways, in every engine:
//
//   - A value that passes through whole is not unmarked, so it keeps its own.
//   - A container that is opened gives its marks to the container that
//     receives its keys, and a value that decides something by being null or
//     empty gives them to what it decided. Both use Take.
//   - A value that is compared, or that could still reach an unknown result,
//     gives every mark inside it, through Walk.Inspect or a Fingerprinter.
//   - A value that is simply overridden is dropped with its marks.
type Marks struct{ set cty.ValueMarks }

// Take collects the marks on v itself, and returns v without them.
func (m *Marks) Take(v cty.Value) cty.Value {
	v, marks := v.Unmark()
	if m.set == nil {
		m.set = marks // Unmark returned a copy
	} else if marks != nil {
		maps.Copy(m.set, marks)
	}
	return v
}

// Add collects everything that other holds.
func (m *Marks) Add(other Marks) {
	if m.set == nil {
		m.set = maps.Clone(other.set)
	} else {
		maps.Copy(m.set, other.set)
	}
}

// Any reports whether a mark has been collected.
func (m *Marks) Any() bool { return len(m.set) > 0 }

// Apply returns v with the collected marks added.
func (m *Marks) Apply(v cty.Value) cty.Value {
	if !m.Any() {
		return v
	}
	return v.WithMarks(m.set)
}

// takeNested collects the marks that an unknown value holds for its future
// contents. From go-cty 1.20 on there can be some, and only UnmarkDeep sees
// them on every version.
func (m *Marks) takeNested(unknown cty.Value) {
	if !unknown.Type().IsPrimitiveType() {
		_, nested := unknown.UnmarkDeep()
		m.Add(Marks{nested})
	}
}

// Inspect collects every mark in v, at any depth, and reports whether v is
// wholly known. Unlike go-cty's own walks, it stops at the limits.
func (w *Walk) Inspect(v cty.Value, marks *Marks) (known bool) {
	known = true
	w.inspect(v, marks, 0, func(cty.Type) { known = false })
	return known
}

// inspect also gives the type of each unknown value in v to unknown.
func (w *Walk) inspect(v cty.Value, marks *Marks, depth int, unknown func(cty.Type)) {
	v = marks.Take(v)
	switch ty := v.Type(); {
	case !v.IsKnown():
		marks.takeNested(v)
		unknown(ty)
	case v.IsNull():
	case IsObject(ty):
		w.checkDepth(depth)
		for _, attr := range w.Attrs(v) {
			w.inspect(attr, marks, depth+1, unknown)
		}
	case IsList(ty):
		w.checkDepth(depth)
		for list, i := w.Elements(v), 0; i < list.Len(); i++ {
			w.inspect(list.At(i), marks, depth+1, unknown)
		}
	}
}

// IsWhollyKnown is like the cty.Value method, but stops at the limits.
func (w *Walk) IsWhollyKnown(v cty.Value) bool { return w.Inspect(v, &Marks{}) }

// Unmarked returns v without its own marks, for a look at what it is.
func Unmarked(v cty.Value) cty.Value {
	v, _ = v.Unmark()
	return v
}
