package value

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Fingerprinter defines "the same data". It writes a value as bytes that are
// equal exactly when the data is, so that one map lookup finds a duplicate.
//
// Tuples, lists and sets are alike, as are objects and maps, and all nulls.
type Fingerprinter struct {
	Walk *Walk
	// EmptyAsNull makes "" the same data as null.
	EmptyAsNull bool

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
func (f *Fingerprinter) Append(dst []byte, v cty.Value, marks *Marks) (_ []byte, known bool) {
	return f.append(dst, v, marks, 0)
}

func (f *Fingerprinter) append(dst []byte, v cty.Value, marks *Marks, depth int) ([]byte, bool) {
	v = marks.Take(v)
	switch ty := v.Type(); {
	case !v.IsKnown():
		marks.takeNested(v)
		return dst, false
	case v.IsNull():
		return append(dst, '~'), true
	case ty == cty.String:
		if f.EmptyAsNull && v.AsString() == "" {
			return append(dst, '~'), true
		}
		return f.appendText(append(dst, '"'), v.AsString()), true
	case ty == cty.Number:
		return appendNumber(dst, v.AsBigFloat()), true
	case ty == cty.Bool:
		if IsTrue(v) {
			return append(dst, 't'), true
		}
		return append(dst, 'f'), true
	case IsObject(ty):
		return f.appendObject(dst, v, marks, depth)
	case IsList(ty):
		return f.appendList(dst, v, marks, depth)
	default:
		return f.appendCapsule(dst, v), true
	}
}

func (f *Fingerprinter) appendText(dst []byte, text string) []byte {
	f.Walk.SpendBytes(len(text))
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

func (f *Fingerprinter) appendObject(dst []byte, v cty.Value, marks *Marks, depth int) ([]byte, bool) {
	f.Walk.checkDepth(depth)
	start := len(f.attrs)
	for key, attr := range f.Walk.Attrs(v) {
		f.attrs = append(f.attrs, namedValue{key, attr})
	}
	attrs := f.attrs[start:]
	slices.SortFunc(attrs, func(a, b namedValue) int { return strings.Compare(a.key, b.key) })

	dst = binary.AppendUvarint(append(dst, '{'), uint64(len(attrs)))
	allKnown := true
	for _, attr := range attrs {
		var known bool
		dst, known = f.append(f.appendText(dst, attr.key), attr.value, marks, depth+1)
		allKnown = allKnown && known
	}
	f.attrs = f.attrs[:start]
	return dst, allKnown
}

func (f *Fingerprinter) appendList(dst []byte, v cty.Value, marks *Marks, depth int) ([]byte, bool) {
	f.Walk.checkDepth(depth)
	list := f.Walk.Elements(v)
	dst = binary.AppendUvarint(append(dst, '['), uint64(list.Len()))
	if ty := v.Type(); ty.IsSetType() && !ty.ElementType().IsPrimitiveType() {
		return f.appendHashed(dst, &list, marks, depth)
	}
	allKnown := true
	for i := range list.Len() {
		var known bool
		dst, known = f.append(dst, list.At(i), marks, depth+1)
		allKnown = allKnown && known
	}
	return dst, allKnown
}

// appendHashed adds the elements of a set that go-cty orders by hash. It leaves
// ties as they were added, so those are sorted here. Numbers that share ten
// digits are enough for a tie.
func (f *Fingerprinter) appendHashed(dst []byte, set *List, marks *Marks, depth int) ([]byte, bool) {
	prints, hashes := make([][]byte, set.Len()), make([]int, set.Len())
	allKnown := true
	for i := range prints {
		var known bool
		prints[i], known = f.append(nil, set.At(i), marks, depth+1)
		hashes[i], allKnown = set.At(i).Hash(), allKnown && known
	}
	for start, end := 0, 1; end <= len(prints); end++ {
		if end == len(prints) || hashes[end] != hashes[start] {
			slices.SortFunc(prints[start:end], bytes.Compare)
			start = end
		}
	}
	return append(dst, bytes.Join(prints, nil)...), allKnown
}

// appendNumber agrees with go-cty's equality, in which two fractions are equal
// if they print alike: 0.1 from a float64 equals 0.1 from HCL source.
func appendNumber(dst []byte, n *big.Float) []byte {
	if small, accuracy := n.Int64(); accuracy == big.Exact {
		return binary.AppendVarint(append(dst, 'i'), small)
	}
	if n.Prec() < NumberPrecision && !n.IsInt() && IsPrintable(n) {
		n = cty.MustParseNumberVal(n.Text('g', -1)).AsBigFloat()
	}
	return append(n.Append(append(dst, 'n'), 'p', 0), ';')
}

// capsuleBucket narrows down which capsules could be equal.
type capsuleBucket struct {
	ty       cty.Type
	identity any // the wrapped pointer, if the type defines no equality
	hash     int
}

// appendCapsule writes a capsule as its position among those seen so far,
// since only its own type can say whether two are equal.
func (f *Fingerprinter) appendCapsule(dst []byte, v cty.Value) []byte {
	bucket := capsuleBucket{ty: v.Type(), hash: v.Hash()}
	if ops := v.Type().CapsuleOps(); ops.Equals == nil && ops.RawEquals == nil {
		bucket.identity = v.EncapsulatedValue()
	}
	dst = append(dst, 'c')
	for _, position := range f.buckets[bucket] {
		f.Walk.Spend(1)
		if IsTrue(v.Equals(f.capsules[position])) {
			return binary.AppendVarint(dst, int64(position))
		}
	}
	if f.buckets == nil {
		f.buckets = map[capsuleBucket][]int{}
	}
	position := len(f.capsules)
	f.capsules, f.buckets[bucket] = append(f.capsules, v), append(f.buckets[bucket], position)
	return binary.AppendVarint(dst, int64(position))
}
