package function_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ctymerge/go-cty-merge/function"
)

const yamlPunctuationLimit = 1_000_000

// costlyYAML holds the texts that take the most memory for their punctuation: a start,
// a part to repeat, how many marks that has, and an end. The library holds all the
// tokens of a document that starts with a bracket.
var costlyYAML = map[string]struct {
	start, part string
	marks       int
	end         string
}{
	"numbers":       {`{"a": [`, "1,", 1, "]}"},
	"pairs":         {"[", "a: 1,", 2, "]"},
	"bare keys":     {"[", "? a,", 2, "]"},
	"nested":        {"", "- a:\n   a:\n    a:\n     a:\n      a:\n       a:\n        a: 1\n", 8, ""},
	"long words":    {"[", "a: " + strings.Repeat("x", 50) + ",", 2, "]"},
	"colons alone":  {"[", "a: ", 1, "]"},
	"quotes alone":  {"[", `""a`, 1, "]"},
	"ends of texts": {"[", "\n...\na", 1, "]"},
}

func costlyText(name string, marks int) string {
	c := costlyYAML[name]
	return c.start + strings.Repeat(c.part, marks/c.marks) + c.end
}

func TestYAMLPastTheLimitsIsNotParsed(t *testing.T) {
	texts := map[string]string{"limit of 32 MB": "a: " + strings.Repeat("x", 32_000_000)}
	for name := range costlyYAML {
		texts[name] = costlyText(name, yamlPunctuationLimit+8)
	}
	for name, text := range texts {
		var err error
		allocations := testing.AllocsPerRun(1, func() { _, err = function.YAMLDocuments(str(text)) })
		require.ErrorContains(t, err, "the YAML text", name)
		assert.Equal(t, function.ErrorLimit, asError(t, err).Kind, name)
		assert.Less(t, allocations, 1000.0, name)
	}
}

// Each text is read in a process of its own, so that its memory can be told apart.
func TestYAMLWithinTheLimitsFitsInMemory(t *testing.T) {
	const variable = "CTYMERGE_TEST_YAML"
	if name := os.Getenv(variable); name != "" {
		_, err := function.YAMLDocuments(str(costlyText(name, yamlPunctuationLimit-8)))
		require.NotContains(t, fmt.Sprint(err), "limit")
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		t.Logf("%d MB", memory.Sys>>20)
		require.Less(t, memory.Sys, uint64(2<<30))
		return
	}
	if !*fullSize {
		t.Skip("it takes a minute; pass -full-size")
	}
	for name := range costlyYAML {
		child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+name)
		output, err := child.CombinedOutput()
		t.Logf("%s: %s", name, output)
		assert.NoError(t, err, name)
	}
}

func TestALargeBundleOfYAMLFits(t *testing.T) {
	var bundle strings.Builder
	documents := 0
	for ; bundle.Len() < 10_000_000; documents++ {
		bundle.WriteString("---\nkind: CustomResourceDefinition\nproperties:\n")
		for i := range 500 {
			fmt.Fprintf(&bundle, "  field%d:\n    description: \"One field, which is read-only: see its kind.\"\n    type: string\n", i)
		}
	}
	got, err := function.YAMLDocuments(str(bundle.String()))
	require.NoError(t, err)
	assert.Equal(t, documents, got.LengthInt())
}
