package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/stdlib"
)

func TestTextStaysText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"$", "%", "{", "}", "~", `"`, `\`, "\n", "\r", "\x00", "\x1b", "é", "\u2028", "\ufeff", "for", "null", "a", "-", " "})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 5).Draw(t, "pieces"), "")
		want := cty.ObjectVal(map[string]cty.Value{text: cty.StringVal(text)})
		printed := printHCL([]result{{value: want}})
		expr, diags := hclsyntax.ParseExpression(printed, "", hcl.InitialPos)
		require.Empty(t, diags, "%s", printed)
		got, diags := expr.Value(nil)
		require.Empty(t, diags, "%s", printed)
		require.True(t, want.RawEquals(got), "%q was printed as %s", text, printed)
	})
}

func TestYAMLReadsBackAsTheSameValue(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", "on", "No", "null", "~", "1", "0400", ".5", "e3", "2012-10-17", ":", " ", "#", "-", "---", "...", "<<", "*", "&", "!", "|", ">", "'", `"`, `\`,
		"\n", "\n", "\r", "\t", "\x00", "\u0085", "\u2028", "\ufeff", "é", "\u0301", "😀", "${", strings.Repeat("long ", 30),
	})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 4), func(pieces []string) string { return cty.NormalizeString(strings.Join(pieces, "")) })
	leaves := evaluated(t, `[null, true, 0, -1, 0.1, 1 / 3, 1e-400, 9007199254740993, 1e30, 1e400, pow(2, 70), pow(2, 0.5), {}, []]`).AsValueSlice()
	var value func(t *rapid.T, depth int) cty.Value
	value = func(t *rapid.T, depth int) cty.Value {
		switch rapid.IntRange(0, 1+depth).Draw(t, "kind") {
		case 0:
			return cty.StringVal(text.Draw(t, "text"))
		case 1:
			return rapid.SampledFrom(leaves).Draw(t, "leaf")
		case 2:
			return cty.ObjectVal(map[string]cty.Value{text.Draw(t, "key"): value(t, depth-1), "z": value(t, depth-1)})
		}
		return cty.TupleVal([]cty.Value{value(t, depth-1), value(t, depth-1)})
	}
	rapid.Check(t, func(t *rapid.T) {
		want := value(t, 3)
		encoded, err := yamlEncodeFunc.Call([]cty.Value{want})
		require.NoError(t, err)
		got, err := decodeYAML(encoded.AsString())
		require.NoError(t, err, encoded.AsString())
		require.True(t, want.RawEquals(got), "%#v came back from %q as %#v", want, encoded.AsString(), got)
	})
}

// decodeOutput reads what -json prints for one value, as another tool would.
func decodeOutput(t *testing.T, text []byte) cty.Value {
	t.Helper()
	var output struct {
		Type  cty.Type
		Value json.RawMessage
	}
	require.NoError(t, json.Unmarshal(text, &output))
	v, err := ctyjson.Unmarshal(output.Value, output.Type)
	require.NoError(t, err)
	return v
}

func evaluated(t *testing.T, source string) cty.Value {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos)
	require.Empty(t, diags)
	v, diags := expr.Value(stdlib.NewEvalContext())
	require.Empty(t, diags)
	return v
}

func TestJSONDecodesToTheValue(t *testing.T) {
	for _, source := range []string{
		`null`, `[null, tostring(null), 9007199254740993, 0.1, 1e-400, 0.1000000000000000055511151231257827, 1 / 3, 1e300, "<é>\u0000$${"]`, `{ "" = {}, l = tolist([]), m = tomap({ a = null }) }`,
		`toset([pow(2, 62), pow(2, 70), pow(2, 0.5)])`, `toset([{ a = [1] }, { a = [2] }])`, `tolist([null, "a"])`, `mergeconflicts({}, { a = 1 }, { a = 2 })`,
	} {
		got := decodeOutput(t, []byte(succeed(t, "-json", "-e", source)))
		assert.True(t, evaluated(t, source).RawEquals(got), "%s gave %#v", source, got)
	}
}

func TestJSONHasNullForWhatItCannotShow(t *testing.T) {
	config := writeFile(t, "main.hcl", `variable "id" { type = string }`)
	text := succeed(t, "-plan", "-json", config, "-e", `{ a = 1, s = sensitive("s"), o = sensitive({ k = 1 }), l = tolist([var.id]), set = toset([var.id, "x"]) }`)
	assert.Contains(t, text, `"unknown": true`)
	want := evaluated(t, `{ a = 1, s = tostring(null), o = null, l = tolist([tostring(null)]), set = ["x", tostring(null)] }`)
	got := decodeOutput(t, []byte(text))
	assert.True(t, want.RawEquals(got), "%#v", got)
}
