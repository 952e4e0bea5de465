// Package keyed pairs the elements of lists by key. It knows nothing of what is then
// done with them.
package keyed

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/fingerprint"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Key holds the paths of the values that together identify an element.
type Key []paths.KeyPath

// Verbs returns the part of a format for fault.Raise that takes Args.
func (k Key) Verbs() string { return "%s" + strings.Repeat(" and %s", len(k)-1) }

// Args returns the parts of the key as arguments of fault.Raise.
func (k Key) Args() (args []any) {
	for _, part := range k {
		args = append(args, fault.Quote(part.Text))
	}
	return args
}

// Reader reads the keys of elements.
type Reader struct {
	// Fingerprints says which values are the same, and whether "" counts as null.
	Fingerprints *fingerprint.Writer
	// IgnoreCase holds for the names in a Key, not for the values there.
	IgnoreCase bool

	scratch []byte
}

// Lacking returns a part of the key that an element is certain to lack, or nil, and
// whether it could lack any. A part that is null counts as lacking.
func (r *Reader) Lacking(key Key, element cty.Value) (_ *paths.KeyPath, mayLack bool) {
	for i := range key {
		if key[i].Default != cty.NilVal {
			continue
		}
		var ignored marks.Set
		part, has := r.Fingerprints.Read.Follow(element, key[i].Pattern, r.IgnoreCase, &ignored)
		if !has {
			return &key[i], true
		}
		part = marks.Without(part)
		if r.mayBeNull(part) {
			if part.IsKnown() {
				return &key[i], true
			}
			mayLack = true
		}
	}
	return nil, mayLack
}

// mayBeNull reports whether the unmarked v counts as null, or could turn out to.
func (r *Reader) mayBeNull(v cty.Value) bool {
	return kind.MayBeNull(v) || (r.Fingerprints.EmptyAsNull && kind.MayBeBlank(v))
}

// ID is the same for two elements exactly when their keys are.
type ID []byte

// Identify returns the ID of an element that does not lack the key. It is valid until
// the next call. A key decides where its element goes, so its marks are collected.
func (r *Reader) Identify(key Key, element cty.Value, found *marks.Set) (_ ID, known bool) {
	if !element.IsKnown() {
		return nil, false
	}
	r.scratch = r.scratch[:0]
	for i := range key {
		part := r.part(&key[i], element, found)
		r.scratch, known = r.Fingerprints.Append(r.scratch, part, found)
		if !known {
			return nil, false
		}
	}
	return r.scratch, true
}

// part returns one part of the key of an element that does not lack it.
func (r *Reader) part(path *paths.KeyPath, element cty.Value, found *marks.Set) cty.Value {
	part, has := r.Fingerprints.Read.Follow(element, path.Pattern, r.IgnoreCase, found)
	switch {
	case path.Default == cty.NilVal:
		return part
	case !has:
		return path.Default
	case part.IsKnown() && r.mayBeNull(marks.Without(part)):
		return path.Default.WithSameMarks(part)
	}
	return part
}

// Describe writes out the key of an element that has one, for an error. It returns false
// if a part is marked, or is no primitive.
func (r *Reader) Describe(key Key, element cty.Value) (_ string, ok bool) {
	var found marks.Set
	parts := make([]string, len(key))
	for i := range key {
		part := r.part(&key[i], element, &found)
		text, ok := kind.ToString(found.Take(part))
		if !ok || !text.IsKnown() || found.Any() {
			return "", false
		}
		parts[i] = text.AsString()
	}
	return strings.Join(parts, "/"), true
}
