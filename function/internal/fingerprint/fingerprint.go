// Package fingerprint defines "the same data".
package fingerprint

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Writer writes a value as bytes that are equal exactly when the data is, so that
// one map lookup finds a duplicate.
//
// Tuples, lists and sets are alike, as are objects and maps, and all nulls.
type Writer struct {
	Read *walk.Reader
	// EmptyAsNull makes "" the same data as null.
	EmptyAsNull bool

	filter  Filter // of the current call, or nil
	skipped int    // how many parts a filter has left out so far

	attrs    []namedValue // a stack, shared by the objects being written
	capsules []cty.Value  // the distinct ones seen so far
	buckets  map[capsuleBucket][]int
}

type namedValue struct {
	key   string
	value cty.Value
}

// Append adds the fingerprint of v to dst, and collects every mark in v. The
// fingerprint means nothing unless v is wholly known, which Append reports.
func (w *Writer) Append(dst []byte, v cty.Value, found *marks.Set) (_ []byte, known bool) {
	return w.appendValue(dst, v, found, 0)
}

// Filter says which parts of a value do not count. It follows the writer through the value.
type Filter interface {
	// Enter goes one step in, or returns false and stays if what is there does not count.
	Enter(step paths.Step) bool
	// Leave undoes the last Enter that returned true.
	Leave()
}

// AppendFiltered is Append as if v lacked the parts that do not count. Their marks are
// not collected, and they may be unknown. The filter may be nil.
func (w *Writer) AppendFiltered(dst []byte, v cty.Value, filter Filter, found *marks.Set) (_ []byte, known bool) {
	w.filter = filter
	dst, known = w.appendValue(dst, v, found, 0)
	w.filter = nil
	return dst, known
}

func (w *Writer) enter(step paths.Step) (counts bool) {
	if w.filter == nil || w.filter.Enter(step) {
		return true
	}
	w.skipped++
	return false
}

func (w *Writer) leave() {
	if w.filter != nil {
		w.filter.Leave()
	}
}

// Positions returns, for each element of a set, the position of the first of some
// values that holds the same data. The set must have been built from them.
func Positions(read *walk.Reader, set *walk.List, values []cty.Value) []int {
	w := Writer{Read: read}
	var ignored marks.Set
	var scratch []byte
	first := make(map[string]int, len(values))
	// Going backwards lets the first of several equal values be stored last.
	for i, v := range slices.Backward(values) {
		scratch, _ = w.Append(scratch[:0], v, &ignored)
		first[string(scratch)] = i
	}
	positions := make([]int, set.Len())
	for i := range positions {
		scratch, _ = w.Append(scratch[:0], set.At(i), &ignored)
		positions[i] = first[string(scratch)]
	}
	return positions
}

// appendValue writes a tag for the kind of value, and then its content. All content has
// a length or a terminator, so two different values never run together into the same bytes.
func (w *Writer) appendValue(dst []byte, v cty.Value, found *marks.Set, depth int) ([]byte, bool) {
	v = found.Take(v)
	ty := v.Type()
	switch {
	case !v.IsKnown():
		found.TakeNested(v)
		return dst, false
	case v.IsNull():
		return append(dst, '~'), true
	case ty == cty.String:
		if w.EmptyAsNull && v.AsString() == "" {
			return append(dst, '~'), true
		}
		dst = append(dst, '"')
		return w.appendText(dst, v.AsString()), true
	case ty == cty.Number:
		return appendNumber(dst, v.AsBigFloat()), true
	case ty == cty.Bool:
		if kind.IsTrue(v) {
			return append(dst, 't'), true
		}
		return append(dst, 'f'), true
	case kind.IsObject(ty):
		return w.appendObject(dst, v, found, depth)
	case kind.IsList(ty):
		return w.appendList(dst, v, found, depth)
	default:
		return w.appendCapsule(dst, v), true
	}
}

func (w *Writer) appendText(dst []byte, text string) []byte {
	w.Read.Budget.SpendBytes(len(text))
	dst = binary.AppendUvarint(dst, uint64(len(text)))
	return append(dst, text...)
}

func (w *Writer) appendObject(dst []byte, v cty.Value, found *marks.Set, depth int) ([]byte, bool) {
	budget.CheckDepth(depth)
	start := len(w.attrs)
	for key, attr := range w.Read.Attrs(v) {
		w.attrs = append(w.attrs, namedValue{key, attr})
	}
	attrs := w.attrs[start:]
	slices.SortFunc(attrs, func(a, b namedValue) int { return strings.Compare(a.key, b.key) })

	dst = append(dst, '{')
	allKnown := true
	for _, attr := range attrs {
		if !w.enter(paths.Key(attr.key, false)) {
			continue
		}
		dst = append(dst, ',')
		dst = w.appendText(dst, attr.key)
		var known bool
		dst, known = w.appendValue(dst, attr.value, found, depth+1)
		allKnown = allKnown && known
		w.leave()
	}
	w.attrs = w.attrs[:start]
	return append(dst, '}'), allKnown
}

func (w *Writer) appendList(dst []byte, v cty.Value, found *marks.Set, depth int) ([]byte, bool) {
	budget.CheckDepth(depth)
	list := w.Read.Elements(v)
	isSet := v.Type().IsSetType()
	// Even a part that does not count decides how many elements a set has.
	allKnown := w.filter == nil || !isSet || w.Read.HasKnownElements(v)
	var known bool
	dst = append(dst, '[')
	if isSet && !v.Type().ElementType().IsPrimitiveType() {
		dst, known = w.appendHashed(dst, &list, found, depth)
		return append(dst, ']'), allKnown && known
	}
	for i := range list.Len() {
		dst, known = w.appendElement(dst, &list, i, found, depth)
		allKnown = allKnown && known
	}
	return append(dst, ']'), allKnown
}

func (w *Writer) appendElement(dst []byte, list *walk.List, i int, found *marks.Set, depth int) (_ []byte, known bool) {
	if !w.enter(paths.Index(i, false)) {
		return dst, true
	}
	dst, known = w.appendValue(dst, list.At(i), found, depth+1)
	w.leave()
	return dst, known
}

// appendHashed adds the elements of a set that go-cty orders by hash. It leaves
// ties as they were added, so those are sorted here. Numbers that share ten
// digits are enough for a tie.
func (w *Writer) appendHashed(dst []byte, set *walk.List, found *marks.Set, depth int) ([]byte, bool) {
	fingerprints := make([][]byte, set.Len())
	hashes := make([]int, set.Len())
	allKnown := true
	skippedBefore := w.skipped
	for i := range fingerprints {
		var known bool
		fingerprints[i], known = w.appendElement(nil, set, i, found, depth)
		hashes[i] = set.At(i).Hash()
		allKnown = allKnown && known
	}
	// What does not count must not decide the order either, so then all are a tie.
	if w.skipped > skippedBefore {
		clear(hashes)
	}
	start := 0 // of the current run of equal hashes
	for end := 1; end <= len(fingerprints); end++ {
		if end == len(fingerprints) || hashes[end] != hashes[start] {
			slices.SortFunc(fingerprints[start:end], bytes.Compare)
			start = end
		}
	}
	return append(dst, bytes.Join(fingerprints, nil)...), allKnown
}

// appendNumber agrees with go-cty's equality, in which two fractions are equal
// if they print alike: 0.1 from a float64 equals 0.1 from HCL source.
func appendNumber(dst []byte, n *big.Float) []byte {
	if small, accuracy := n.Int64(); accuracy == big.Exact {
		dst = append(dst, 'i')
		return binary.AppendVarint(dst, small)
	}
	if n.Prec() != kind.NumberPrecision && !n.IsInt() && kind.IsPrintable(n) {
		// The fraction is replaced by the one that HCL would parse from its digits. If
		// it is more precise than that one, they may not print alike, and it stays.
		text := n.Text('g', -1)
		parsed := cty.MustParseNumberVal(text).AsBigFloat()
		if n.Prec() < kind.NumberPrecision || parsed.Text('g', -1) == text {
			n = parsed
		}
	}
	dst = append(dst, 'n')
	dst = n.Append(dst, 'p', 0) // exact, and needs no conversion to decimal
	return append(dst, ';')
}

// capsuleBucket narrows down which capsules could be equal.
type capsuleBucket struct {
	ty       cty.Type
	identity any // the wrapped pointer, if the type defines no equality
	hash     int
}

// appendCapsule writes a capsule as its position among those seen so far,
// since only its own type can say whether two are equal.
func (w *Writer) appendCapsule(dst []byte, v cty.Value) []byte {
	bucket := capsuleBucket{ty: v.Type(), hash: v.Hash()}
	if ops := v.Type().CapsuleOps(); ops.Equals == nil && ops.RawEquals == nil {
		bucket.identity = v.EncapsulatedValue()
	}
	dst = append(dst, 'c')
	for _, position := range w.buckets[bucket] {
		w.Read.Budget.Spend(1)
		if kind.IsTrue(v.Equals(w.capsules[position])) {
			return binary.AppendVarint(dst, int64(position))
		}
	}
	if w.buckets == nil {
		w.buckets = map[capsuleBucket][]int{}
	}
	position := len(w.capsules)
	w.capsules = append(w.capsules, v)
	w.buckets[bucket] = append(w.buckets[bucket], position)
	return binary.AppendVarint(dst, int64(position))
}
