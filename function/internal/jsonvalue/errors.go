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
	offset := len(d.text)
	cause := "the text ends before a whole value"
	syntax, isSyntactic := errors.AsType[*jsontext.SyntacticError](err)
	if isSyntactic && !errors.Is(err, io.ErrUnexpectedEOF) {
		offset = min(int(syntax.ByteOffset), len(d.text))
		cause = syntax.Err.Error()
		at, extension := findExtension(d.text, offset)
		if extension != "" {
			// This cause quotes nothing, so it may be shown even for a secret text.
			offset = at
			cause = extension
		} else if d.secret {
			cause = fault.TextHidden
		}
	}
	d.failAt(offset, fault.Syntax, "invalid JSON: %s", cause)
}

// findExtension recognises what other dialects of JSON allow at the offset of an
// error, and says where it starts. The cause is "" if it finds nothing.
func findExtension(text string, offset int) (at int, cause string) {
	before := strings.TrimRight(text[:offset], whitespace)
	rest := text[offset:]
	if strings.HasPrefix(rest, ",") {
		// The error may point at a comma rather than at what follows it.
		before = text[:offset+1]
		rest = strings.TrimLeft(rest[1:], whitespace)
	}
	atComment := strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "#")
	atClosingBracket := strings.HasPrefix(rest, "]") || strings.HasPrefix(rest, "}")
	switch {
	case atComment:
		return len(text) - len(rest), "a comment is not allowed"
	case atClosingBracket && strings.HasSuffix(before, ","):
		return len(before) - 1, "a trailing comma is not allowed"
	}
	return 0, ""
}
