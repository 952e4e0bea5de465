package jsonvalue

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Encoder writes a value as go-cty's jsonencode does.
type Encoder struct {
	Read *walk.Reader
	// Marks holds every mark in the value.
	Marks marks.Set
	// Unknown and Unfit say that the text is of no use: a part is not known, or is a
	// capsule or an infinity.
	Unknown, Unfit bool

	keys []string // a stack, shared by the objects being written
}

// Append adds the text of v to dst.
func (e *Encoder) Append(dst []byte, v cty.Value) []byte { return e.appendValue(dst, v, 0) }

func (e *Encoder) appendValue(dst []byte, v cty.Value, depth int) []byte {
	v = e.Marks.Take(v)
	ty := v.Type()
	switch {
	case !v.IsKnown() || e.Unknown:
		// The text is of no use from here on, but the marks are still needed.
		e.Unknown = true
		e.Read.Inspect(v, &e.Marks)
	case v.IsNull():
		return append(dst, "null"...)
	case ty == cty.String:
		return appendString(dst, v.AsString())
	case ty == cty.Bool:
		return strconv.AppendBool(dst, kind.IsTrue(v))
	case ty == cty.Number:
		n := v.AsBigFloat()
		e.Unfit = e.Unfit || n.IsInf()
		return kind.AppendDecimal(dst, n)
	case kind.IsObject(ty):
		budget.CheckDepth(depth)
		dst = append(dst, '{')
		dst = e.appendMembers(dst, v, depth)
		return append(dst, '}')
	case kind.IsList(ty):
		budget.CheckDepth(depth)
		dst = append(dst, '[')
		list := e.Read.Elements(v)
		for i := range list.Len() {
			dst = appendComma(dst, i)
			dst = e.appendValue(dst, list.At(i), depth+1)
		}
		return append(dst, ']')
	default:
		e.Unfit = true
	}
	return dst
}

// appendMembers adds what goes between the braces, in the order of the keys.
func (e *Encoder) appendMembers(dst []byte, v cty.Value, depth int) []byte {
	written := 0
	appendMember := func(key string, attr cty.Value) {
		dst = appendComma(dst, written)
		dst = appendString(dst, key)
		dst = append(dst, ':')
		dst = e.appendValue(dst, attr, depth+1)
		written++
	}
	if v.Type().IsMapType() {
		for key, attr := range e.Read.Attrs(v) { // a map is read in order
			appendMember(key, attr)
		}
		return dst
	}
	start := len(e.keys)
	e.keys = walk.AppendKeys(e.keys, v.Type())
	for _, key := range e.keys[start:] {
		appendMember(key, v.GetAttr(key))
	}
	e.keys = e.keys[:start]
	return dst
}

func appendComma(dst []byte, position int) []byte {
	if position > 0 {
		return append(dst, ',')
	}
	return dst
}

// plain holds the bytes that encoding/json never escapes.
var plain = func() (plain [256]bool) {
	for c := byte(' '); c <= '~'; c++ {
		plain[c] = strings.IndexByte(`"\<>&`, c) < 0
	}
	return plain
}()

// appendString adds text in quotes. It leaves any escaping to encoding/json, which is
// what go-cty uses.
func appendString(dst []byte, text string) []byte {
	if cap(dst)-len(dst) < len(text)+2 {
		// Left to itself, append grows a long slice by less than double.
		dst = slices.Grow(dst, len(dst)+len(text))
	}
	for _, c := range []byte(text) {
		if !plain[c] {
			quoted, _ := json.Marshal(text) // a string cannot fail
			return append(dst, quoted...)
		}
	}
	dst = append(dst, '"')
	dst = append(dst, text...)
	return append(dst, '"')
}
