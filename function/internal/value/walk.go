// Package value holds what every engine needs to read and build cty values:
// the limits, paths and errors of one call, the handling of marks, and
// iteration that avoids go-cty's slow paths and panics.
package value

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// The limits of one call.
const (
	MaxDepth  = 1000
	MaxValues = 5_000_000

	// Text that is scanned or built counts as one value for this many bytes,
	// so that one long string, shared many times over, meets a limit too.
	bytesPerValue = 256
)

// TooDeep is the message for a value that is nested past MaxDepth.
const TooDeep = "nesting is deeper than the limit of 1,000 levels"

const tooMany = "the call needs more than the limit of 5,000,000 values"

// NoArg is the Walk.Arg of an error that no argument is to blame for.
const NoArg = -1

// Walk is the state of one call: how much it has done, and where it is.
type Walk struct {
	// Arg is the index of the argument that an error is blamed on.
	Arg int
	// Secret keeps every key and text out of errors. It is for calls whose
	// options are marked.
	Secret bool
	// InOrder is set by an engine that always works in the same order. If it
	// runs past MaxValues, Run need not build all that a second time.
	InOrder bool

	path    Path
	spent   int
	careful bool
	index   big.Float // scratch for List.At
}

// failure carries an error from Failf up to Run.
type failure struct{ err error }

// Run calls the engine, and returns its result or the error that it gave to
// Failf.
//
// The first attempt takes keys in whatever order is fastest, which cannot
// change a result but can change which of two errors is met. So an attempt
// that fails is repeated in sorted order, and that error is the one returned.
func Run(engine func(*Walk) cty.Value) (cty.Value, error) {
	w := &Walk{}
	if result, err := attempt(w, engine); err == nil || (w.InOrder && w.spent > MaxValues) {
		return result, err
	}
	return attempt(&Walk{careful: true}, engine)
}

func attempt(w *Walk, engine func(*Walk) cty.Value) (result cty.Value, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		default:
			panic(r)
		}
	}()
	return engine(w), nil
}

// Careful reports whether this is the second attempt of Run, in which a good
// error matters more than speed.
func (w *Walk) Careful() bool { return w.careful }

// Failf ends the call with an error that names the current argument and path.
// It does not return. Text from the input must go through Quote.
func (w *Walk) Failf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if len(w.path) > 0 {
		message = "at " + w.describe(w.path) + ": " + message
	}
	err := errors.New(message)
	if w.Arg != NoArg {
		err = function.NewArgError(w.Arg, err)
	}
	panic(failure{err})
}

// Spend counts n values against MaxValues.
func (w *Walk) Spend(n int) {
	w.spent += n
	if w.spent > MaxValues {
		w.Failf(tooMany)
	}
}

// SpendBytes counts n bytes of text against MaxValues.
func (w *Walk) SpendBytes(n int) { w.Spend(n / bytesPerValue) }

// checkDepth fails if a container that lies this far below the current path
// is too deep to open.
func (w *Walk) checkDepth(below int) {
	if len(w.path)+below >= MaxDepth {
		w.Failf(TooDeep)
	}
}
