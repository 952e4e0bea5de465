package walk

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestIndexIsTheNumber(t *testing.T) {
	for i := range indicesPerBlock*indexBlocks + 2 {
		got, _ := Index(i).AsBigFloat().Int64()
		require.EqualValues(t, i, got)
	}
}
