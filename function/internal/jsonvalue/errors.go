package jsonvalue

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// failAt ends the call with an error at a byte offset in the current text.
func (d *decoder) failAt(offset int, message string) {
	before := d.text[:min(offset, len(d.text))]
	line := 1 + strings.Count(before, "\n")
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	d.source.Failf(d.w, "line %d, column %d: %s", line, column, message)
}

// failSyntax reports an error from jsontext, whose messages quote the text.
func (d *decoder) failSyntax(err error) {
	offset, cause := len(d.text), "the text ends before a whole value"
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
		offset, cause = int(syntax.ByteOffset), syntax.Err.Error()
	}
	if d.source.Secret {
		cause = "the text is sensitive, so it is not shown"
	}
	d.failAt(offset, "invalid JSON: "+cause)
}
