package walk

import (
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"
)

// go-cty takes an index only as a number, and making one costs more than fetching the
// element does. So the numbers for the first indices are made once, a block at a time
// as they are needed, and never changed.
const (
	indicesPerBlock = 512
	indexBlocks     = 32
)

type indexBlock [indicesPerBlock]cty.Value

var sharedIndices [indexBlocks]atomic.Pointer[indexBlock]

// Index returns i as a number for cty.Value.Index.
func Index(i int) cty.Value {
	if i >= indicesPerBlock*indexBlocks {
		return cty.NumberIntVal(int64(i))
	}
	slot := &sharedIndices[i/indicesPerBlock]
	block := slot.Load()
	if block == nil {
		// Two goroutines may both get here, and then either block will do.
		block = newIndexBlock(i - i%indicesPerBlock)
		slot.Store(block)
	}
	return block[i%indicesPerBlock]
}

func newIndexBlock(first int) *indexBlock {
	block := new(indexBlock)
	for i := range block {
		block[i] = cty.NumberIntVal(int64(first + i))
	}
	return block
}
