package function

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
)

// Error is the error of every direct call, and of [Declaration.Call]. It unwraps to
// the [function.ArgError] that the ordinary and HCL-bound forms return instead,
// because HCL looks for exactly that type.
//
// Like its message, it holds no marked value and no key under a mark.
type Error struct {
	// Kind is the class of the failure.
	Kind ErrorKind
	// Argument is the index of the argument at fault, counted as HCL would.
	Argument int
	// Path leads to the place. For a bad source or option it starts at the argument,
	// and otherwise at the top of the later source. An index is that in the merged
	// list. The path stops at a marked container.
	Path cty.Path
	// Sources holds the numbers of the sources involved, the earlier first.
	Sources []int
	// Line and Column give the position in a text, from 1 and in characters. They
	// are 0 if the failure is not in one. For a value that was decoded well, Line is its
	// line in the later source, and Column is 0.
	Line, Column int

	message string
}

// ErrorKind is a class of failure.
type ErrorKind uint8

// The values of [ErrorKind].
const (
	ErrorConflict = ErrorKind(fault.Conflict) // Two values claim one place or one key.
	ErrorMismatch = ErrorKind(fault.Mismatch) // A value inside the input is not of the kind that the options need.
	ErrorArgument = ErrorKind(fault.Argument) // An argument or a source is of the wrong type, or missing.
	ErrorOption   = ErrorKind(fault.Option)   // An option or a pattern is misspelt, or cannot apply.
	ErrorSyntax   = ErrorKind(fault.Syntax)   // A text, a flat key or a directive is malformed.
	ErrorLimit    = ErrorKind(fault.Limit)    // The input is too large or too deep.
)

var errorKindNames = map[ErrorKind]string{
	ErrorConflict: "conflict", ErrorMismatch: "mismatch", ErrorArgument: "wrong argument",
	ErrorOption: "wrong option", ErrorSyntax: "syntax", ErrorLimit: "limit",
}

// String returns a word or two for the kind.
func (k ErrorKind) String() string { return errorKindNames[k] }

// Error returns the message for the author of the configuration.
func (e *Error) Error() string { return e.message }

// Unwrap returns the same failure as a [function.ArgError].
func (e *Error) Unwrap() error { return function.NewArgError(e.Argument, errors.New(e.message)) }

func newError(failure *call.Failure) *Error {
	e := &Error{
		Kind:     ErrorKind(failure.Kind),
		Argument: failure.At.Argument,
		Path:     failure.At.Visible(),
		Line:     failure.Line,
		Column:   failure.Column,
		message:  failure.Message(),
	}
	sources := failure.Sources()
	slices.SortStableFunc(sources, func(a, b fault.Source) int { return a.Number - b.Number })
	for _, involved := range sources {
		e.Sources = append(e.Sources, involved.Number)
	}
	if e.Line == 0 && len(sources) > 0 {
		e.Line = sources[len(sources)-1].Line
	}
	return e
}
