// Package budget holds the limits of one call. They exist because a value that
// shares structure can unfold to far more than the memory that it takes.
package budget

import (
	"strconv"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
)

const (
	// MaxDepth is the most levels of nesting that a call opens.
	MaxDepth = 1000
	// MaxValues is the most values that a call visits or builds in one stage, unless
	// the host has set another limit.
	MaxValues = 5_000_000
	// MaxNumberLength is the most characters in one number of a text. Parsing a
	// number takes time that grows with the square of its length.
	MaxNumberLength = 100_000
)

// TooDeep is the message for nesting past MaxDepth.
const TooDeep = "nesting is deeper than the limit of 1,000 levels"

// NumberTooLong is the message for a number past MaxNumberLength.
const NumberTooLong = "a number is longer than the limit of 100,000 characters"

// BytesPerValue is how much text counts as one value.
const BytesPerValue = 256

// So much of these other light kinds of work counts as one value.
const (
	typePartsPerValue = 256
	stepsPerValue     = 8
)

// Budget counts the work of one call.
type Budget struct{ limit, spent int }

// Of returns a budget of so many values.
func Of(values int) Budget { return Budget{limit: values} }

// Spend counts n values that are visited or built.
func (b *Budget) Spend(n int) {
	b.spent += n
	if b.spent > b.limit {
		b.exceed()
	}
}

// Spent returns the count of the current stage.
func (b *Budget) Spent() int { return b.spent }

// SpendBytes counts text that is scanned or built.
func (b *Budget) SpendBytes(n int) { b.Spend(n / BytesPerValue) }

// SpendSteps counts steps of a path that are matched or copied.
func (b *Budget) SpendSteps(n int) { b.Spend(n / stepsPerValue) }

// SpendComparisons counts n comparisons of a type that has so many parts.
func (b *Budget) SpendComparisons(n, parts int) {
	values := int64(n) * int64(parts) / typePartsPerValue
	if values > int64(b.limit) { // it may not even fit in an int
		b.exceed()
	}
	b.Spend(int(values))
}

// CheckSize fails if one type has more parts than the whole budget has values.
func (b *Budget) CheckSize(parts int) {
	if parts > b.limit {
		b.exceed()
	}
}

// NextStage starts the count again. A call has a few stages at most, such as
// decoding and merging, so that adding an option never makes input too large.
func (b *Budget) NextStage() { b.spent = 0 }

func (b *Budget) exceed() {
	limit := strconv.Itoa(b.limit)
	for i := len(limit) - 3; i > 0; i -= 3 {
		limit = limit[:i] + "," + limit[i:]
	}
	fault.Raise(fault.Limit, "the call needs more than the limit of %s values", limit)
}

// CheckDepth fails if a container that lies below so many others is too deep to
// open.
func CheckDepth(below int) {
	if below >= MaxDepth {
		fault.Raise(fault.Limit, TooDeep)
	}
}
