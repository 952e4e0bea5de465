package builtin

import (
	"bytes"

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
		w := fingerprint.Writer{Read: &c.Read}
		wanted, known := w.Append(c.text[:0], args[1], &found)
		if !known {
			return cty.NilVal, false
		}
		result, scratch := cty.False, wanted[len(wanted):]
		for list, i := c.Read.Elements(from), 0; i < list.Len(); i++ {
			element := list.At(i)
			scratch, known = w.Append(scratch[:0], element, &found)
			if kind.IsTrue(result) || (known && !bytes.Equal(scratch, wanted)) {
				continue
			}
			if equal := equals(args[1], element, found); !equal.IsKnown() {
				result = build.Unknown(cty.Bool, false)
			} else if kind.IsTrue(equal) {
				result = equal
			}
		}
		return found.Apply(result), true
	})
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
