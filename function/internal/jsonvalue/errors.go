package jsonvalue

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
)

// failAt raises a fault at a byte offset in the current text.
func (d *Decoder) failAt(offset int, class fault.Kind, format string, args ...any) {
	line, column := fault.Position(d.text, offset)
	fault.RaiseAt(line, column, class, format, args...)
}

// failSyntax reports an error from jsontext, whose messages quote the text.
func (d *Decoder) failSyntax(err error) {
	offset, cause := len(d.text), "the text ends before a whole value"
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
		offset, cause = min(int(syntax.ByteOffset), offset), syntax.Err.Error()
		if at, slip := commonSlip(d.text, offset); slip != "" {
			offset, cause = at, slip
		} else if d.secret {
			cause = fault.TextHidden
		}
	}
	d.failAt(offset, fault.Syntax, "invalid JSON: %s", cause)
}

// commonSlip recognises what other dialects of JSON allow, and says where it starts.
func commonSlip(text string, offset int) (at int, cause string) {
	before, rest := strings.TrimRight(text[:offset], whitespace), text[offset:]
	if strings.HasPrefix(rest, ",") {
		before, rest = text[:offset+1], strings.TrimLeft(rest[1:], whitespace)
	}
	switch {
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "#"):
		return len(text) - len(rest), "a comment is not allowed"
	case strings.HasSuffix(before, ",") && (strings.HasPrefix(rest, "]") || strings.HasPrefix(rest, "}")):
		return len(before) - 1, "a trailing comma is not allowed"
	}
	return 0, ""
}
