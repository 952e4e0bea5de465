package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	root     = "../../.."
	examples = root + "/docs/examples"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := readText(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestExamplesGiveTheirOutput(t *testing.T) {
	outputs, err := filepath.Glob(examples + "/*/output.txt")
	require.NoError(t, err)
	require.NotEmpty(t, outputs)
	for _, output := range outputs {
		dir := filepath.Dir(output)
		t.Run(filepath.Base(dir), func(t *testing.T) { assert.Equal(t, read(t, output), succeed(t, dir)) })
	}
}
