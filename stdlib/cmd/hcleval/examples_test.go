package main

import (
	"encoding/json"
	"flag"
	"os"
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

var corpus = flag.String("corpus", examples+"/policies/definitions.jsonl", "the JSON Lines `file` of policies to build an initiative from")

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := readText(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestExamplesGiveTheirOutput(t *testing.T) {
	dirs, err := os.ReadDir(examples)
	require.NoError(t, err)
	require.NotEmpty(t, dirs)
	for _, dir := range dirs {
		t.Run(dir.Name(), func(t *testing.T) {
			path := filepath.Join(examples, dir.Name())
			assert.Equal(t, read(t, filepath.Join(path, "output.txt")), succeed(t, path))
		})
	}
}

// Following each policy's references must lead back to its own definitions.
func TestInitiativeLosesNoDefinition(t *testing.T) {
	var outputs struct {
		Parameters struct{ Value map[string]json.RawMessage }
		Policies   struct {
			Value []struct {
				Parameters map[string]struct{ Value string }
			}
		} `json:"policy_definitions"`
	}
	require.NoError(t, json.Unmarshal([]byte(succeed(t, "-json", "-var", "definitions="+*corpus, examples+"/initiative")), &outputs))
	shared := map[string]json.RawMessage{}
	for name, definition := range outputs.Parameters.Value {
		shared[strings.ToLower("[parameters('"+name+"')]")] = definition
	}
	require.Len(t, shared, len(outputs.Parameters.Value), "two names differ only in case")

	lines := strings.Split(strings.TrimSpace(read(t, *corpus)), "\n")
	require.Len(t, outputs.Policies.Value, len(lines))
	checked := 0
	for i, line := range lines {
		var policy struct{ Parameters string }
		var own map[string]json.RawMessage
		require.NoError(t, json.Unmarshal([]byte(line), &policy))
		if policy.Parameters != "" {
			require.NoError(t, json.Unmarshal([]byte(policy.Parameters), &own))
		}
		references := outputs.Policies.Value[i].Parameters
		require.Len(t, references, len(own))
		for name, definition := range own {
			require.JSONEq(t, string(definition), string(shared[strings.ToLower(references[name].Value)]), "%s in line %d", name, i+1)
			checked++
		}
	}
	assert.Less(t, len(shared), checked, "nothing is shared")
	t.Logf("%d definitions in %d parameters", checked, len(shared))
}
