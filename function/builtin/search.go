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

// These compare by fingerprint, in one pass that also finds the marks. Equal
// fingerprints are necessary for go-cty's equality, and for strings sufficient.

func contains(args []cty.Value) (cty.Value, bool) {
	if len(args) != 2 {
		return cty.NilVal, false
	}
	var found marks.Set
	from, ok := open(args[0], kind.IsList, &found)
	if !ok {
		return cty.NilVal, false
	}
	return attempt(func(c *tools) (cty.Value, bool) {
		s := search{writer: fingerprint.Writer{Read: &c.Read}, marks: found}
		if !s.lookFor(args[1], c.text[:0]) {
			return cty.NilVal, false
		}
		result := cty.False
		list := c.Read.Elements(from)
		for i := range list.Len() {
			element := list.At(i)
			if kind.IsTrue(result) { // only the marks of the rest still matter
				c.Read.Inspect(element, &s.marks)
				continue
			}
			switch equal := s.compare(element); {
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

// lookFor sets the wanted value. It returns false if that is not wholly known.
func (s *search) lookFor(wanted cty.Value, memory []byte) (known bool) {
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
		return s.number == nil || areApart(s.number, v.AsBigFloat())
	}
	var known bool
	s.scratch, known = s.writer.Append(s.scratch[:0], v, &s.marks)
	return known && !bytes.Equal(s.scratch, s.fingerprint)
}

// areApart reports whether two numbers are certain to be unequal. To go-cty two
// fractions are equal if they print alike, which they can only if they differ by no
// more than the last bit of the less precise one.
func areApart(a, b *big.Float) bool {
	if a.IsInt() || b.IsInt() {
		return a.Cmp(b) != 0
	}
	// The margin is a few bits wider, which covers the rounding to float64 here.
	const mostBits, leastMargin = 50, 1e-300
	x, _ := a.Float64()
	y, _ := b.Float64()
	bits := int(min(a.Prec(), b.Prec(), mostBits))
	margin := math.Ldexp(max(math.Abs(x), math.Abs(y)), 2-bits)
	return math.Abs(x-y) > max(margin, leastMargin)
}

func distinct(args []cty.Value) (cty.Value, bool) {
	var found marks.Set
	from, ok := openOnly(args, cty.Type.IsListType, &found)
	if !ok {
		return cty.NilVal, false
	}
	return attempt(func(c *tools) (cty.Value, bool) {
		w, list := fingerprint.Writer{Read: &c.Read}, c.Read.Elements(from)
		kept, positions, scratch := make([]cty.Value, 0, list.Len()), map[string]int{}, c.text[:0]
		for i := range list.Len() {
			element := list.At(i)
			var known bool
			if scratch, known = w.Append(scratch[:0], element, &found); !known {
				c.Read.Inspect(from, &found)
				return found.Apply(build.Unknown(from.Type(), false)), true
			}
			if at, repeats := positions[string(scratch)]; !repeats {
				positions[string(scratch)], kept = len(kept), append(kept, bare(element, found))
			} else if !kind.IsTrue(equals(kept[at], element, found)) {
				return cty.NilVal, false
			}
		}
		return found.Apply(build.List(from.Type().ElementType(), kept)), true
	})
}

// equals asks go-cty about two values that are unknown or have one fingerprint.
func equals(a, b cty.Value, found marks.Set) cty.Value {
	if a.Type() == cty.String && b.Type() == cty.String && a.IsKnown() && b.IsKnown() {
		return cty.True
	}
	return bare(a, found).Equals(bare(b, found))
}

// bare returns v without marks at any depth, given all those that are in it.
func bare(v cty.Value, found marks.Set) cty.Value {
	if v.Type().IsPrimitiveType() {
		return marks.Without(v)
	}
	if found.Any() {
		v, _ = v.UnmarkDeep()
	}
	return v
}
