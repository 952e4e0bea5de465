// Package jsonvalue reads JSON text into cty values, in one pass.
package jsonvalue

import (
	"bytes"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

const (
	byteOrderMark = "\ufeff"
	whitespace    = " \t\r\n"

	// Parsing a number takes time that grows with the square of its length.
	maxNumberLength = 100_000
)

// As in go-cty, a broken character becomes U+FFFD. Repeated keys are checked
// here rather than by jsontext, because they count after normalisation.
var tokenOptions = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

// decoder reads one text at a time, and keeps its buffers from one to the next.
type decoder struct {
	w      *value.Walk
	source *source.Source
	text   string
	input  bytes.Buffer
	tokens jsontext.Decoder

	// Stacks of the children of the containers that are being read.
	elements []cty.Value
	members  []member
}

type member struct {
	key    string
	offset int
	value  cty.Value
}

// start begins on the text of a source, which must be a known string.
func (d *decoder) start(from *source.Source) {
	d.source, d.text = from, strings.TrimPrefix(from.Value.AsString(), byteOrderMark)
	d.w.Arg = from.Arg()
	d.w.SpendBytes(len(d.text))
	d.input.Reset()
	d.input.WriteString(d.text)
	d.tokens.Reset(&d.input, tokenOptions...)
}

// finish checks that nothing follows the value that was read.
func (d *decoder) finish() {
	if rest := strings.TrimLeft(d.text[d.offset():], whitespace); rest != "" {
		d.failAt(len(d.text)-len(rest), "invalid JSON: expected the end of the text after one value")
	}
}

func (d *decoder) offset() int { return int(d.tokens.InputOffset()) }

// token reads a delimiter or a literal.
func (d *decoder) token() {
	if _, err := d.tokens.ReadToken(); err != nil {
		d.failSyntax(err)
	}
	if d.tokens.StackDepth() > value.MaxDepth {
		d.failAt(d.offset()-1, value.TooDeep)
	}
}

// raw reads one whole value, checks its syntax, and returns its text.
func (d *decoder) raw() string {
	raw, err := d.tokens.ReadValue()
	if err != nil {
		d.failSyntax(err)
	}
	return d.text[d.offset()-len(raw) : d.offset()]
}

func (d *decoder) value() cty.Value {
	d.w.Spend(1)
	switch d.tokens.PeekKind() {
	case '"':
		return cty.StringVal(unquote(d.raw()))
	case '0':
		return d.number()
	case '{':
		return d.object()
	case '[':
		return d.array()
	case 't':
		d.token()
		return cty.True
	case 'f':
		d.token()
		return cty.False
	default: // null, or an error that token reports
		d.token()
		return cty.NullVal(cty.DynamicPseudoType)
	}
}

// unquote returns the content of a well-formed string, sharing the memory of
// the text where it can.
func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 && utf8.ValidString(quoted) {
		return quoted[1 : len(quoted)-1]
	}
	var small [128]byte
	text, _ := jsontext.AppendUnquote(small[:0], quoted) // the error is only that U+FFFD was used
	return string(text)
}

func (d *decoder) number() cty.Value {
	text := d.raw()
	if len(text) <= 18 && text != "-0" && !strings.ContainsAny(text, ".eE") {
		n, _ := strconv.ParseInt(text, 10, 64) // well-formed, and too short to overflow
		return cty.NumberVal(new(big.Float).SetPrec(value.NumberPrecision).SetInt64(n))
	}
	if len(text) > maxNumberLength {
		d.failAt(d.offset()-len(text), "a number is longer than the limit of 100,000 characters")
	}
	n, err := cty.ParseNumberVal(text)
	if err != nil {
		d.failAt(d.offset()-len(text), "the exponent of a number is out of range")
	}
	return n
}

func (d *decoder) array() cty.Value {
	start := len(d.elements)
	for d.token(); d.tokens.PeekKind() != ']'; {
		element := d.value()
		d.elements = append(d.elements, element)
	}
	d.token()
	result := cty.TupleVal(d.elements[start:])
	d.elements = d.elements[:start]
	return result
}

func (d *decoder) object() cty.Value {
	d.w.Spend(1) // read and built: in go-cty an object is by far the largest value
	start := len(d.members)
	d.readMembers(nil)
	attrs := make(map[string]cty.Value, len(d.members)-start)
	d.moveMembers(start, attrs)
	return cty.ObjectVal(attrs)
}

// readMembers reads an object onto d.members. The value of a key that is in
// overridden is checked for syntax, but not built.
func (d *decoder) readMembers(overridden map[string]cty.Value) {
	for d.token(); d.tokens.PeekKind() != '}'; {
		quoted := d.raw()
		next := member{key: cty.NormalizeString(unquote(quoted)), offset: d.offset() - len(quoted)}
		if _, skip := overridden[next.key]; skip {
			d.w.Spend(1)
			d.raw()
			continue
		}
		next.value = d.value()
		d.members = append(d.members, next)
	}
	d.token()
}

// moveMembers pops the members from start on into attrs. As in go-cty, a key
// may repeat only with the same type, and then the last one wins.
func (d *decoder) moveMembers(start int, attrs map[string]cty.Value) {
	for _, m := range d.members[start:] {
		if earlier, repeated := attrs[m.key]; repeated && !earlier.Type().Equals(m.value.Type()) {
			d.failAt(m.offset, "the key "+d.w.Quote(m.key, d.source.Secret)+" repeats with a value of a different type")
		}
		attrs[m.key] = m.value
	}
	d.members = d.members[:start]
}
