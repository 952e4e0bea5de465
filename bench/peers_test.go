package bench

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"dario.cat/mergo"
	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/ctymerge/go-cty-merge/function"
)

// tree returns a JSON object. RFC 7396 takes an array as it is, but json-patch drops
// the nulls from objects inside one, so arrays hold no objects here.
func tree(random *rand.Rand, depth int) object {
	attrs := object{}
	for _, key := range []string{"a", "b", "c", "A"} {
		if leaves := []any{nil, nil, 1, "", false, []any{}, []any{1, nil}}; depth == 0 || random.IntN(3) == 0 {
			attrs[key] = leaves[random.IntN(len(leaves))]
		} else if random.IntN(2) == 0 {
			attrs[key] = tree(random, depth-1)
		}
	}
	return attrs
}

func TestDeleteIsMergePatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		texts := []string{toJSON(tree(random, 3))}
		want := []byte(texts[0])
		for range 1 + random.IntN(3) {
			texts = append(texts, toJSON(tree(random, 3)))
			var err error
			want, err = jsonpatch.MergePatch(want, []byte(texts[len(texts)-1]))
			require.NoError(t, err)
		}
		got, err := function.DeepMergeWith(function.MergeOptions{Nulls: function.NullsDelete, Decode: function.FormatJSON}, stringTuple(texts))
		require.NoError(t, err)
		require.True(t, toValue(t, json.RawMessage(want)).RawEquals(got), "%s gave %#v", texts, got)
	}
}

// The manual says so of no_override, which is mergo without WithOverride.
func TestMergoWithoutOverrideStillOverwritesEmptyValues(t *testing.T) {
	for _, empty := range []any{nil, "", 0, false, []any{}, object{}} {
		merged := object{"kept": "earlier", "empty": empty}
		require.NoError(t, mergo.Merge(&merged, object{"kept": "later", "empty": "later"}))
		assert.Equal(t, object{"kept": "earlier", "empty": "later"}, merged, "%#v", empty)
	}
}

// The manual lists these differences from go-cty-yaml, which is Terraform's yamldecode.
func TestHowGoCtyYAMLDiffers(t *testing.T) {
	for text, c := range map[string]struct{ theirs, ours string }{
		"mode: 0400":             {`{"mode":400}`, `{"mode":256}`},
		"zip: 02134":             {`{"zip":2134}`, `{"zip":"02134"}`},
		"tag: |-\n  1.10":        {`{"tag":"1.1"}`, `{"tag":"1.10"}`},
		"Version: 2012-10-17":    {`{"Version":"2012-10-17T00:00:00Z"}`, `{"Version":"2012-10-17"}`},
		"on: NO":                 {`{"true":false}`, `{"on":"NO"}`},
		"db: {a: 1}\ndb: {b: 2}": {`{"db":{"b":2}}`, "error"},
		"p: 8080\n<<: {p: 1}":    {`{"p":1}`, `{"p":8080}`},
		"a: 1\n---\n":            {"error", `{"a":1}`},
	} {
		written := func(v cty.Value, err error) string {
			if err != nil {
				return "error"
			}
			return toJSON(ctyjson.SimpleJSONValue{Value: v})
		}
		assert.Equal(t, c.theirs, written(ctyyaml.YAMLDecodeFunc.Call([]cty.Value{cty.StringVal(text)})), text)
		assert.Equal(t, c.ours, written(function.DeepMergeWith(function.MergeOptions{Decode: function.FormatYAML}, cty.StringVal(text))), text)
	}
}
