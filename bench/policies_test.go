package bench

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"
)

var corpus = flag.String("corpus", "", "a JSON Lines `file` of policy definitions, each with a parameters string, to time beside the generated ones")

// forPolicies runs a benchmark on each set of policies. texts has the
// parameters of each policy, and "" for one that has none.
func forPolicies(b *testing.B, run func(b *testing.B, texts []string)) {
	for _, n := range []int{3, 200, 3000, 30000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) { run(b, generatePolicies(n)) })
	}
	if *corpus != "" {
		b.Run("corpus", func(b *testing.B) { run(b, readCorpus(b)) })
	}
}

func readCorpus(tb testing.TB) (texts []string) {
	for _, policy := range readLines(tb, *corpus) {
		texts = append(texts, policy["parameters"])
	}
	return texts
}

func readFile(tb testing.TB, path string) []byte {
	if !filepath.IsAbs(path) {
		path = filepath.Join("..", path) // go test runs here, but is typed at the root
	}
	content, err := os.ReadFile(path)
	require.NoError(tb, err)
	return content
}

// readLines reads a JSON Lines file of objects that hold strings. It may be compressed.
func readLines(tb testing.TB, path string) (rows []map[string]string) {
	content := readFile(tb, path)
	if filepath.Ext(path) == ".gz" {
		unzipped, err := gzip.NewReader(bytes.NewReader(content))
		require.NoError(tb, err)
		content, err = io.ReadAll(unzipped)
		require.NoError(tb, err)
	}
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\ufeff")) {
		if strings.TrimSpace(line) != "" {
			var row map[string]string
			require.NoError(tb, json.Unmarshal([]byte(line), &row), "row %d of %s", len(rows)+1, path)
			rows = append(rows, row)
		}
	}
	return rows
}

// generatePolicies returns n policies with parameters, among others without.
// Like Azure's built-in ones, they have two or three parameters each, nearly
// all have "effect", and other names recur with differing definitions.
func generatePolicies(n int) (texts []string) {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	names := rand.NewZipf(random, 1.1, 8, uint64(n/4+8))
	for range n {
		if random.IntN(5) < 3 {
			texts = append(texts, "")
		}
		parameters := map[string]parameter{}
		if random.IntN(20) > 0 {
			parameters["effect"] = generateEffect(random)
		}
		for len(parameters) == 0 || random.IntN(100) < 62 {
			id := names.Uint64()
			parameters[fmt.Sprintf("%sSetting%d", words[id%uint64(len(words))], id)] = generateParameter(id, random.IntN(8)/7)
		}
		text, _ := json.Marshal(parameters) // cannot fail for these types
		texts = append(texts, string(text))
	}
	return texts
}

type parameter struct {
	Type          string          `json:"type"`
	Metadata      metadata        `json:"metadata"`
	AllowedValues []string        `json:"allowedValues,omitempty"`
	DefaultValue  json.RawMessage `json:"defaultValue,omitempty"`
}

type metadata struct {
	DisplayName string `json:"displayName"`
	Description string `json:"description"`
	StrongType  string `json:"strongType,omitempty"`
}

var words = strings.Fields("allowed location network storage account diagnostic retention workspace identity endpoint")

func sentence(random *rand.Rand, length int) string {
	parts := make([]string, length)
	for i := range parts {
		parts[i] = words[random.IntN(len(words))]
	}
	return strings.Join(parts, " ")
}

func generateEffect(random *rand.Rand) parameter {
	effects := [][]string{{"Audit", "Deny", "Disabled"}, {"AuditIfNotExists", "Disabled"}, {"DeployIfNotExists", "AuditIfNotExists", "Disabled"}}
	allowed := effects[random.IntN(len(effects))]
	return parameter{
		Type:          "String",
		Metadata:      metadata{DisplayName: "Effect", Description: "What the policy does to " + sentence(random, 2)},
		AllowedValues: allowed,
		DefaultValue:  json.RawMessage(strconv.Quote(allowed[0])),
	}
}

// generateParameter gives one definition for each id and variant.
func generateParameter(id uint64, variant int) parameter {
	random := rand.New(rand.NewPCG(id, uint64(variant)))
	p := parameter{Type: "String", Metadata: metadata{DisplayName: sentence(random, 3), Description: sentence(random, 12)}}
	switch id % 4 {
	case 0:
		p.AllowedValues = strings.Fields(sentence(random, 2+random.IntN(5)))
		p.DefaultValue = json.RawMessage(strconv.Quote(p.AllowedValues[0]))
	case 1:
		p.Type, p.DefaultValue = "Array", json.RawMessage(`["`+sentence(random, 1)+`"]`)
	case 2:
		p.Type, p.DefaultValue = "Integer", json.RawMessage(strconv.Itoa(random.IntN(365)))
	default:
		p.Metadata.StrongType = sentence(random, 1)
	}
	return p
}

func stringTuple(texts []string) cty.Value {
	values := make([]cty.Value, len(texts))
	for i, text := range texts {
		values[i] = cty.StringVal(text)
	}
	return cty.TupleVal(values)
}

// decodeAll returns a tuple of the texts that are not empty, decoded by go-cty.
func decodeAll(tb testing.TB, texts []string) cty.Value {
	var values []cty.Value
	for _, text := range texts {
		if text != "" {
			v, err := ctystdlib.JSONDecode(cty.StringVal(text))
			require.NoError(tb, err)
			values = append(values, v)
		}
	}
	return cty.TupleVal(values)
}

func TestGeneratedPoliciesAreSeededAndShaped(t *testing.T) {
	texts := generatePolicies(500)
	require.Equal(t, texts, generatePolicies(500))
	require.Contains(t, texts, "")

	maps := decodeAll(t, texts).AsValueSlice()
	require.Len(t, maps, 500)
	parameters, effects := 0, 0
	for _, m := range maps {
		parameters += m.LengthInt()
		if m.Type().HasAttribute("effect") {
			effects++
		}
	}
	require.InDelta(t, 2.6, float64(parameters)/500, 0.4)
	require.Greater(t, effects, 450)
}
