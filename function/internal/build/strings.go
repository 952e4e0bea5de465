package build

import (
	"cmp"
	"strings"
)

// Strings makes many short strings with few allocations. They share blocks of
// memory, so a string that a host keeps holds on to one block and no more. The
// zero value is ready to use.
type Strings struct {
	block    strings.Builder
	expected int // about how many bytes are to come, if that is known
}

const (
	smallestBlock = 64
	largestBlock  = 4 << 10
)

// Expect says about how many bytes are to come, so that little of a block is wasted.
func (s *Strings) Expect(bytes int) { s.expected = bytes }

// Copy returns text as a string that shares no memory with it.
func (s *Strings) Copy(text []byte) string {
	if s.block.Cap()-s.block.Len() < len(text) {
		if len(text) > largestBlock/4 {
			// Starting a block for a long text could waste much of the current one.
			return string(text)
		}
		wanted := cmp.Or(s.expected, 2*s.block.Cap())
		size := min(max(wanted, smallestBlock), largestBlock)
		s.block.Reset()
		s.block.Grow(max(size, len(text)))
	}
	if s.expected > 0 {
		// It stops at 1, because 0 would mean that there is no estimate.
		s.expected = max(s.expected-len(text), 1)
	}
	s.block.Write(text)
	// A strings.Builder never changes what it has written, and String does not copy it.
	return s.block.String()[s.block.Len()-len(text):]
}
