package build

import "strings"

// Strings makes many short strings with few allocations. They share blocks of
// memory, so a string that a host keeps holds on to one block and no more. The
// zero value is ready to use.
type Strings struct {
	block strings.Builder
	// Expected is about how many bytes are to come, if that is known.
	Expected int
}

const (
	smallestBlock = 64
	largestBlock  = 4 << 10
)

// Copy returns text as a string that shares no memory with it.
func (s *Strings) Copy(text []byte) string {
	if s.block.Cap()-s.block.Len() < len(text) {
		if len(text) > largestBlock/4 {
			return string(text)
		}
		size := min(max(2*s.block.Cap(), s.Expected, smallestBlock), largestBlock)
		s.block.Reset()
		s.block.Grow(max(size, len(text)))
	}
	s.block.Write(text)
	return s.block.String()[s.block.Len()-len(text):]
}
