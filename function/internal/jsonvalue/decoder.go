// Package jsonvalue reads JSON text into cty values, in one pass.
package jsonvalue

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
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
var tokenOptions = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// decoder reads one text at a time.
type decoder struct {
	w      *value.Walk
	source source.Source
	text   string
	input  strings.Reader
	tokens *jsontext.Decoder
	read   func(*decoder)
	result cty.Value
}

// run calls read to consume the one value in the text of a source, which must
// be a known string.
func (d *decoder) run(from source.Source, read func(*decoder)) {
	d.source, d.read = from, read
	d.text = strings.TrimPrefix(from.Value.AsString(), byteOrderMark)
	d.w.Arg, d.w.InOrder = from.Arg(), true
	d.w.SpendBytes(len(d.text))
	d.input.Reset(d.text)
	// UnmarshalRead lends us a tokenizer and its buffer, which for a short text
	// would cost more to make than the result does.
	if err := json.UnmarshalRead(&d.input, d, tokenOptions); err != nil {
		d.failSyntax(err)
	}
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (d *decoder) UnmarshalJSONFrom(tokens *jsontext.Decoder) error {
	d.tokens = tokens
	d.read(d)
	return nil
}

// decode returns the value in the text of a source.
func (d *decoder) decode(from source.Source) cty.Value {
	d.run(from, func(d *decoder) { d.result = d.value() })
	return d.result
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
	text, _ := jsontext.AppendUnquote(make([]byte, 0, 128), quoted) // the error is only that U+FFFD was used
	return string(text)
}

// unquoteKey is unquote in the form that go-cty gives to keys.
func unquoteKey(quoted string) string {
	for _, c := range []byte(quoted) {
		if c == '\\' || c >= utf8.RuneSelf {
			return cty.NormalizeString(unquote(quoted))
		}
	}
	return quoted[1 : len(quoted)-1]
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
	elements := make([]cty.Value, 0, 8)
	for d.token(); d.tokens.PeekKind() != ']'; {
		if len(elements) == cap(elements) {
			elements = append(make([]cty.Value, 0, 2*len(elements)), elements...) // append alone grows more timidly
		}
		elements = append(elements, d.value())
	}
	d.token()
	return cty.TupleVal(elements)
}

func (d *decoder) object() cty.Value {
	d.w.Spend(1) // read and built: in go-cty an object is by far the largest value
	attrs := map[string]cty.Value{}
	d.members(attrs, nil)
	return cty.ObjectVal(attrs)
}

// members reads an object into attrs. The value of a key that is in overridden
// is checked for syntax, but not built.
func (d *decoder) members(attrs, overridden map[string]cty.Value) {
	for d.token(); d.tokens.PeekKind() != '}'; {
		quoted := d.raw()
		key, offset := unquoteKey(quoted), d.offset()-len(quoted)
		if _, skip := overridden[key]; skip {
			d.w.Spend(1)
			d.raw()
			continue
		}
		// As in go-cty, a key may repeat only with the same type.
		v := d.value()
		if earlier, repeated := attrs[key]; repeated && !earlier.Type().Equals(v.Type()) {
			d.failAt(offset, "the key "+d.w.Quote(key, d.source.Secret)+" repeats with a value of a different type")
		}
		attrs[key] = v
	}
	d.token()
}
