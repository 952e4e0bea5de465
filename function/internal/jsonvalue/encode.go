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
func (e *Encoder) Append(dst []byte, v cty.Value) []byte { return e.append(dst, v, 0) }

func (e *Encoder) append(dst []byte, v cty.Value, depth int) []byte {
	v = e.Marks.Take(v)
	switch ty := v.Type(); {
	case !v.IsKnown() || e.Unknown:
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
		return append(e.appendMembers(append(dst, '{'), v, depth), '}')
	case kind.IsList(ty):
		budget.CheckDepth(depth)
		dst = append(dst, '[')
		for list, i := e.Read.Elements(v), 0; i < list.Len(); i++ {
			dst = e.append(appendComma(dst, i), list.At(i), depth+1)
		}
		return append(dst, ']')
	default:
		e.Unfit = true
	}
	return dst
}

func (e *Encoder) appendMembers(dst []byte, v cty.Value, depth int) []byte {
	i := 0
	member := func(key string, attr cty.Value) {
		dst = e.append(append(appendString(appendComma(dst, i), key), ':'), attr, depth+1)
		i++
	}
	if v.Type().IsMapType() {
		for key, attr := range e.Read.Attrs(v) { // a map is read in order
			member(key, attr)
		}
		return dst
	}
	start := len(e.keys)
	e.keys = walk.AppendKeys(e.keys, v.Type())
	for _, key := range e.keys[start:] {
		member(key, v.GetAttr(key))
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

func appendString(dst []byte, text string) []byte {
	if cap(dst)-len(dst) < len(text)+2 {
		dst = slices.Grow(dst, len(dst)+len(text)) // append alone grows more timidly
	}
	for _, c := range []byte(text) {
		if !plain[c] {
			quoted, _ := json.Marshal(text) // a string cannot fail
			return append(dst, quoted...)
		}
	}
	return append(append(append(dst, '"'), text...), '"')
}
