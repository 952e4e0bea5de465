package build

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestStringsAreCopies(t *testing.T) {
	var s Strings
	var got, want []string
	for length := range largestBlock {
		text := bytes.Repeat([]byte{'a' + byte(length%26)}, length)
		want, got = append(want, string(text)), append(got, s.Copy(text))
		clear(text)
		require.LessOrEqual(t, s.block.Cap(), largestBlock)
	}
	require.Equal(t, want, got)
}
