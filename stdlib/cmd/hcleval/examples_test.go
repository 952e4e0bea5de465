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

func TestAPatchForAMisspeltNameFails(t *testing.T) {
	overlay := writeFile(t, "overlay.yaml", "kind: Deployment\nmetadata: {name: shpo}\n")
	assert.Contains(t, failWith(t, "-var", "overlay="+overlay, examples+"/kubernetes"), `"Deployment/shop" is the nearest`)
}
