package main

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// printHCL writes each result as an attribute, or alone if it has no name.
func printHCL(results []result) []byte {
	p := printer{keys: map[string]string{}}
	for _, r := range results {
		if r.name != "" {
			p.WriteString(r.name + " = ")
		}
		p.value(r.value, "\n")
		p.WriteByte('\n')
	}
	return p.Bytes()
}

// printer lays values out. hclwrite spells the literals, but it knows nothing
// of sensitive and unknown values.
type printer struct {
	bytes.Buffer
	keys map[string]string // as written, since the same ones come up often
}

// value writes v. newline is what starts a line at the current indentation.
func (p *printer) value(v cty.Value, newline string) {
	switch {
	case v.IsMarked():
		p.WriteString("(sensitive value)")
	case !v.IsKnown():
		p.WriteString("(known after apply)")
	case v.IsNull() || v.Type().IsPrimitiveType() || v.LengthInt() == 0:
		p.Write(literal(v))
	case hasKeys(v):
		p.object(v, newline)
	default:
		p.WriteByte('[')
		inner := newline + "  "
		for _, element := range v.Elements() {
			p.WriteString(inner)
			p.value(element, inner)
			p.WriteByte(',')
		}
		p.WriteString(newline + "]")
	}
}

func (p *printer) object(v cty.Value, newline string) {
	p.WriteByte('{')
	inner := newline + "  "
	for key, attr := range v.Elements() {
		p.WriteString(inner)
		p.WriteString(p.key(key))
		p.WriteString(" = ")
		p.value(attr, inner)
	}
	p.WriteString(newline + "}")
}

func (p *printer) key(key cty.Value) string {
	name := key.AsString()
	written, ok := p.keys[name]
	if !ok {
		written = name
		// A bare "for" would start a for expression, and ValidIdentifier
		// overlooks a leading byte order mark.
		needsQuotes := name == "for" || strings.HasPrefix(name, "\ufeff") || !hclsyntax.ValidIdentifier(name)
		if needsQuotes {
			written = string(literal(key))
		}
		p.keys[name] = written
	}
	return written
}

// literal returns a primitive, a null or an empty container as HCL source.
func literal(v cty.Value) []byte { return hclwrite.TokensForValue(forPrinting(v)).Bytes() }
