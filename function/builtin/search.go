package builtin

import (
	"bytes"
	"math"
	"math/big"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/fingerprint"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// The functions in this file compare values by fingerprint, in one pass that also
// finds the marks. Values that go-cty calls equal have equal fingerprints. The converse
// is certain only for strings, so go-cty confirms any other match.

func contains(args []cty.Value) (cty.Value, bool) {
	if len(args) != 2 {
		return cty.NilVal, false
	}
	var found marks.Set
	from, ok := openArg(args[0], kind.IsList, &found)
	if !ok {
		return cty.NilVal, false
	}
	return withTools(func(t *tools) (cty.Value, bool) {
		s := search{writer: fingerprint.Writer{Read: &t.Read}, marks: found}
		known := s.setWanted(args[1], t.text[:0])
		if !known {
			return cty.NilVal, false
		}
		result := cty.False
		list := t.Read.Elements(from)
		for i := range list.Len() {
			element := list.At(i)
			if kind.IsTrue(result) {
				// After a match, only the marks of the remaining elements matter.
				t.Read.Inspect(element, &s.marks)
				continue
			}
			equal := s.compare(element)
			switch {
			case !equal.IsKnown():
				result = build.Unknown(cty.Bool, false)
			case kind.IsTrue(equal):
				result = equal
			}
		}
		return s.marks.Apply(result), true
	})
}

// search compares many values with one, and collects the marks of all.
type search struct {
	writer fingerprint.Writer
	marks  marks.Set

	wanted      cty.Value  // without its own marks
	number      *big.Float // if wanted is one
	fingerprint []byte     // of wanted
	scratch     []byte
}

// setWanted sets the value to look for, and reports whether it is wholly known. Its
// fingerprint goes at the start of memory, and the rest is scratch space for the others.
func (s *search) setWanted(wanted cty.Value, memory []byte) (known bool) {
	s.wanted = marks.Without(wanted)
	s.fingerprint, known = s.writer.Append(memory, wanted, &s.marks)
	s.scratch = s.fingerprint[len(s.fingerprint):]
	if known && !wanted.IsNull() && wanted.Type() == cty.Number {
		s.number = s.wanted.AsBigFloat()
	}
	return known
}

// compare returns what go-cty's Equals would, without marks.
func (s *search) compare(v cty.Value) cty.Value {
	v = s.marks.Take(v)
	if s.differs(v) {
		return cty.False
	}
	return equals(s.wanted, v, s.marks)
}

// differs reports whether v is certain to differ from the wanted value.
func (s *search) differs(v cty.Value) bool {
	// The fingerprint of a fraction from a float64 costs more than go-cty's Equals.
	if v.Type() == cty.Number && v.IsKnown() && !v.IsNull() {
		return s.number == nil || certainlyUnequal(s.number, v.AsBigFloat())
	}
	var known bool
	s.scratch, known = s.writer.Append(s.scratch[:0], v, &s.marks)
	return known && !bytes.Equal(s.scratch, s.fingerprint)
}

// certainlyUnequal reports whether go-cty is sure to call two numbers unequal. To
// go-cty two fractions are equal if they print alike, which they can only if they
// differ by no more than the last bit of the less precise one.
func certainlyUnequal(a, b *big.Float) bool {
	if a.IsInt() || b.IsInt() {
		return a.Cmp(b) != 0
	}
	// The margin is a few bits wider, which covers the rounding to float64 here.
	const maxBits, minMargin = 50, 1e-300
	x, _ := a.Float64()
	y, _ := b.Float64()
	bits := int(min(a.Prec(), b.Prec(), maxBits))
	margin := math.Ldexp(max(math.Abs(x), math.Abs(y)), 2-bits)
	return math.Abs(x-y) > max(margin, minMargin)
}

func distinct(args []cty.Value) (cty.Value, bool) {
	var found marks.Set
	from, ok := openSoleArg(args, cty.Type.IsListType, &found)
	if !ok {
		return cty.NilVal, false
	}
	return withTools(func(t *tools) (cty.Value, bool) {
		w := fingerprint.Writer{Read: &t.Read}
		list := t.Read.Elements(from)
		kept := make([]cty.Value, 0, list.Len())
		positions := map[string]int{} // from a fingerprint to an index of kept
		scratch := t.text[:0]
		for i := range list.Len() {
			element := list.At(i)
			var known bool
			scratch, known = w.Append(scratch[:0], element, &found)
			if !known {
				// The result is unknown, but still carries the marks of every element.
				t.Read.Inspect(from, &found)
				return found.Apply(build.Unknown(from.Type(), false)), true
			}
			at, seen := positions[string(scratch)]
			if !seen {
				positions[string(scratch)] = len(kept)
				kept = append(kept, unmarkDeep(element, found))
				continue
			}
			// Unequal values rarely share a fingerprint, so that case is left to the host.
			if !kind.IsTrue(equals(kept[at], element, found)) {
				return cty.NilVal, false
			}
		}
		return found.Apply(build.List(from.Type().ElementType(), kept)), true
	})
}

// equals asks go-cty about two values that are unknown or have one fingerprint.
func equals(a, b cty.Value, found marks.Set) cty.Value {
	bothStrings := a.Type() == cty.String && b.Type() == cty.String
	if bothStrings && a.IsKnown() && b.IsKnown() {
		return cty.True
	}
	return unmarkDeep(a, found).Equals(unmarkDeep(b, found))
}

// unmarkDeep returns v without marks at any depth. found must hold all the marks in
// v, so that the walk can be skipped if there are none.
func unmarkDeep(v cty.Value, found marks.Set) cty.Value {
	if v.Type().IsPrimitiveType() {
		return marks.Without(v)
	}
	if found.Any() {
		v, _ = v.UnmarkDeep()
	}
	return v
}
