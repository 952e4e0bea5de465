// Package jsonvalue reads JSON text into cty values in one pass, and writes it.
package jsonvalue

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/position"
)

const (
	byteOrderMark = "\ufeff"
	whitespace    = " \t\r\n"
)

// As in go-cty, a broken character becomes U+FFFD. Repeated keys are checked
// here rather than by jsontext, because they count after normalisation.
var tokenOptions = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Decoder reads the texts of one call, one at a time.
type Decoder struct {
	Budget *budget.Budget
	// Positions, unless it is nil, gets the position of each value that is built.
	Positions *position.Builder

	text    string
	secret  bool
	unusual bool
	strict  bool // no key may repeat
	input   strings.Reader
	tokens  *jsontext.Decoder
	read    func(*Decoder) // what UnmarshalJSONFrom does with the tokens
	result  cty.Value

	line, lineOffset int // the line of an offset in the text, for Positions

	// Strings are copied, so that a host that keeps one does not keep the text.
	strings  build.Strings
	unquoted []byte // scratch memory for unquote
}

// Decode returns the value that a text describes. If secret is true, a fault quotes
// none of it.
func (d *Decoder) Decode(text string, secret bool) cty.Value {
	d.run(text, secret, func(d *Decoder) { d.result = d.value() })
	return d.result
}

// Unusual reports whether a text had a byte order mark, a repeated key, or a key
// that is not in NFC form. Releases of go-cty differ from us, or among
// themselves, on those.
func (d *Decoder) Unusual() bool { return d.unusual }

// run calls read to consume the one value in a text.
func (d *Decoder) run(text string, secret bool, read func(*Decoder)) {
	d.text = strings.TrimPrefix(text, byteOrderMark)
	d.secret = secret
	d.read = read
	d.line, d.lineOffset = 1, 0
	hadByteOrderMark := len(d.text) != len(text)
	d.unusual = d.unusual || hadByteOrderMark
	d.strings.Expect(len(text) * 7 / 8) // the rest is punctuation
	d.Budget.SpendBytes(len(text))
	d.input.Reset(d.text)
	// UnmarshalRead lends us a tokenizer and its buffer, which for a short text
	// would cost more to make than the result does.
	err := json.UnmarshalRead(&d.input, d, tokenOptions)
	if err != nil {
		d.failSyntax(err)
	}
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (d *Decoder) UnmarshalJSONFrom(tokens *jsontext.Decoder) error {
	d.tokens = tokens
	d.read(d)
	return nil
}

// offset returns the position in the text just after what was last read.
func (d *Decoder) offset() int { return int(d.tokens.InputOffset()) }

// token reads a delimiter or a literal.
func (d *Decoder) token() {
	_, err := d.tokens.ReadToken()
	if err != nil {
		d.failSyntax(err)
	}
	if d.tokens.StackDepth() > budget.MaxDepth {
		d.failAt(d.offset()-1, fault.Limit, budget.TooDeep)
	}
}

// raw reads one whole value and checks its syntax. The text is valid until the
// next read.
func (d *Decoder) raw() []byte {
	raw, err := d.tokens.ReadValue()
	if err != nil {
		d.failSyntax(err)
	}
	return raw
}

func (d *Decoder) value() cty.Value {
	if d.Positions == nil {
		return d.content()
	}
	mark := d.Positions.Open(d.nextLine())
	v := d.content()
	d.Positions.Close(mark, v.Type().IsObjectType())
	return v
}

// nextLine returns the line on which the next value starts.
func (d *Decoder) nextLine() int {
	// The tokenizer stands before the separator and the space that lead up to it.
	for i := d.offset(); i < len(d.text); i++ {
		if c := d.text[i]; c > ' ' && c != ',' && c != ':' {
			d.line += strings.Count(d.text[d.lineOffset:i], "\n")
			d.lineOffset = i
			break
		}
	}
	return d.line
}

func (d *Decoder) content() cty.Value {
	d.Budget.Spend(1)
	switch d.tokens.PeekKind() {
	case '"':
		return cty.StringVal(d.strings.Copy(d.unquote(d.raw())))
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

// unquote returns the content of a well-formed string, valid until the next read.
func (d *Decoder) unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 && utf8.Valid(quoted) {
		return quoted[1 : len(quoted)-1]
	}
	// The only possible error says that U+FFFD replaced a broken character.
	d.unquoted, _ = jsontext.AppendUnquote(d.unquoted[:0], quoted)
	return d.unquoted
}

// unquoteKey is unquote in the form that go-cty gives to keys.
func (d *Decoder) unquoteKey(quoted []byte) []byte {
	for _, c := range quoted {
		if c == '\\' || c >= utf8.RuneSelf {
			written := string(d.unquote(quoted))
			key := cty.NormalizeString(written)
			d.unusual = d.unusual || key != written
			return []byte(key)
		}
	}
	return quoted[1 : len(quoted)-1]
}

func (d *Decoder) number() cty.Value {
	length := len(d.raw())
	start := d.offset() - length
	text := d.text[start : start+length]
	if length > budget.MaxNumberLength {
		d.failAt(start, fault.Limit, budget.NumberTooLong)
	}
	// Parsing an int64 is much faster than parsing a big.Float, but would lose the
	// sign of a negative zero.
	const maxInt64Digits = 18 // any number of this length fits
	if length <= maxInt64Digits && text != "-0" && !strings.ContainsAny(text, ".eE") {
		n, _ := strconv.ParseInt(text, 10, 64) // well-formed, and too short to overflow
		return kind.WholeNumber(n)
	}
	n, err := cty.ParseNumberVal(text)
	if err != nil {
		d.failAt(start, fault.Syntax, "the exponent of a number is out of range")
	}
	return n
}

func (d *Decoder) array() cty.Value {
	elements := make([]cty.Value, 0, 8)
	d.token() // [
	for d.tokens.PeekKind() != ']' {
		if len(elements) == cap(elements) {
			// Left to itself, append grows a long slice by less than double.
			grown := make([]cty.Value, 0, 2*len(elements))
			elements = append(grown, elements...)
		}
		elements = append(elements, d.value())
	}
	d.token() // ]
	return cty.TupleVal(elements)
}

func (d *Decoder) object() cty.Value {
	attrs := map[string]cty.Value{}
	d.members(attrs, nil)
	builder := build.Builder{Types: build.Types{Budget: d.Budget}}
	return builder.Object(cty.NilType, attrs)
}

// members reads an object into attrs. The value of a key that is in overridden
// is checked for syntax, but not built.
func (d *Decoder) members(attrs, overridden map[string]cty.Value) {
	d.token() // {
	for d.tokens.PeekKind() != '}' {
		quoted := d.raw()
		name := d.unquoteKey(quoted)
		offset := d.offset() - len(quoted)
		if _, skip := overridden[string(name)]; skip {
			d.Budget.Spend(1)
			d.raw()
			continue
		}
		key := d.strings.Copy(name)
		v := d.value()
		if d.Positions != nil {
			d.Positions.Name(key, 0)
		}
		// As in go-cty, a key may repeat only with the same type.
		if earlier, repeated := attrs[key]; repeated {
			if d.strict {
				d.failAt(offset, fault.Syntax, "the key %s repeats: expected each key once in an object",
					fault.Text{Text: key, Secret: d.secret})
			}
			d.unusual = true
			if !earlier.Type().Equals(v.Type()) {
				d.failAt(offset, fault.Syntax, "the key %s repeats with a value of a different type",
					fault.Text{Text: key, Secret: d.secret})
			}
		}
		attrs[key] = v
	}
	d.token() // }
}
