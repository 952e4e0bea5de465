// Package fault lets an engine stop from any depth, and keeps what it says about
// the input apart from the message until it is known what may be shown.
package fault

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Kind is a class of failure.
type Kind uint8

// The kinds, which function.ErrorKind documents.
const (
	Conflict Kind = iota + 1
	Mismatch
	Argument
	Option
	Syntax
	Limit
)

// Fault is what went wrong. Where it went wrong is for call.Run to add.
type Fault struct {
	Kind Kind
	// Line and Column count from 1. They are 0 unless the fault is in a text.
	Line, Column int

	format string
	args   []any
}

// Text is a key or some other text from the input, as an argument of Raise.
type Text struct {
	Text   string
	Secret bool
}

// Quote returns text that lies under no mark, as an argument of Raise.
func Quote(text string) Text { return Text{Text: text} }

// Hidden stands in for a secret.
const Hidden = "(sensitive)"

// TextHidden stands in for a cause that would quote a secret text.
const TextHidden = "the text may be sensitive, so it is not shown"

// MaxRunes is the most that an error shows of one text.
const MaxRunes = 120

// String returns the text in quotes, unless it is secret.
func (t Text) String() string {
	if t.Secret {
		return Hidden
	}
	runes := 0
	for i := range t.Text {
		runes++
		if runes > MaxRunes {
			return strconv.Quote(t.Text[:i]) + "..."
		}
	}
	return strconv.Quote(t.Text)
}

// Source is one source of a merge, as an argument of Raise.
type Source struct {
	Number int
	Name   *string // nil unless the sources have names
	Line   int     // of the value in question, if the source is a text
}

// locate returns the line of a source as "prod.yaml:12", or with its number.
func (s Source) locate(secret bool) string {
	if s.Name == nil || secret {
		return fmt.Sprintf("line %d of source %d", s.Line, s.Number)
	}
	name := Quote(*s.Name).String()
	if name == `"`+*s.Name+`"` { // editors and terminals make a link of the bare form
		name = *s.Name
	}
	return name + ":" + strconv.Itoa(s.Line)
}

// Describe returns the name of the source if it may be shown, or else its number.
func (s Source) Describe(secret bool) string {
	if s.Name == nil || secret {
		return strconv.Itoa(s.Number)
	}
	return Quote(*s.Name).String()
}

// Raise ends the work up to the nearest Catch. Whatever comes from the input
// must be passed as a Text or a Source, for the verb %s.
func Raise(kind Kind, format string, args ...any) { RaiseAt(0, 0, kind, format, args...) }

// RaiseAt is Raise for a position in a text.
func RaiseAt(line, column int, kind Kind, format string, args ...any) {
	panic(&Fault{Kind: kind, Line: line, Column: column, format: format, args: args})
}

// Position returns the line, and the column in characters, of a byte in a text.
func Position(text string, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	line = 1 + strings.Count(before, "\n")
	column = 1 + utf8.RuneCountInString(before[lineStart:])
	return line, column
}

// Raise passes on a fault that was caught.
func (f *Fault) Raise() { panic(f) }

// Catch does the work, and returns the fault that ended it, if any.
func Catch(work func()) (caught *Fault) {
	defer func() {
		r := recover()
		if r == nil {
			return
		}
		raised, isFault := r.(*Fault)
		if !isFault {
			panic(r)
		}
		caught = raised
	}()
	work()
	return nil
}

// Message says what went wrong. If secret is true, it hides every Text.
func (f *Fault) Message(secret bool) string {
	args := slices.Clone(f.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Text:
			args[i] = Text{Text: arg.Text, Secret: arg.Secret || secret}
		case Source:
			args[i] = arg.Describe(secret)
		}
	}
	message := fmt.Sprintf(f.format, args...)
	if f.Line > 0 {
		return fmt.Sprintf("line %d, column %d: %s", f.Line, f.Column, message)
	}
	return message
}

// Sources returns the sources that the message names.
func (f *Fault) Sources() (sources []Source) {
	for _, arg := range f.args {
		if source, ok := arg.(Source); ok {
			sources = append(sources, source)
		}
	}
	return sources
}

// Lines says on which lines of which texts the values in question are, or returns "".
func (f *Fault) Lines(secret bool) string {
	var lines []string
	for _, source := range f.Sources() {
		if source.Line > 0 {
			lines = append(lines, source.locate(secret))
		}
	}
	return strings.Join(lines, " and ")
}
