package function_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function"
)

var jsonLeaves = []string{
	`null`, `true`, `false`, `0`, `-0`, `-12`, `999999999999999999`, `9223372036854775808`, `0.1`, `1E+2`, `-1.5e-30`,
	`""`, `"a"`, `"é"`, `"e\u0301"`, `"\n\"\\\/"`, `"\ud83d\ude00"`, `"\ud800"`, "\"\xff\"", `"${x}"`,
}

// spelledJSON returns a valid text in any of the ways that JSON can be written.
func (g gen) spelledJSON(depth int) string {
	space := func() string { return pick(g, "", "", " ", "\r\n\t") }
	parts := make([]string, g.upTo(3))
	switch kind := g.upTo(2); {
	case depth == 0 || kind == 0:
		return space() + pick(g, jsonLeaves...) + space()
	case kind == 1:
		for i := range parts {
			parts[i] = g.spelledJSON(depth - 1)
		}
		return "[" + strings.Join(parts, ",") + space() + "]"
	}
	for i := range parts {
		parts[i] = space() + pick(g, `"a"`, `"\u0061"`, `"b"`, `"c"`, `""`, `"é"`, `"\""`) + space() + ":" + g.spelledJSON(depth-1)
	}
	return space() + "{" + strings.Join(parts, ",") + "}"
}

// peerDecode returns what go-cty makes of a text. It returns false for a text
// that go-cty cannot judge: it takes minutes to compare huge numbers, and it
// mishandles keys that are not in NFC form.
func peerDecode(text cty.Value) (_ cty.Value, judged bool, _ error) {
	tokens := json.NewDecoder(strings.NewReader(text.AsString()))
	tokens.UseNumber()
	for token, err := tokens.Token(); err == nil; token, err = tokens.Token() {
		switch token := token.(type) {
		case json.Number:
			if i := strings.IndexAny(string(token), "eE"); i >= 0 && len(token)-i > 4 {
				return cty.NilVal, false, nil
			}
		case string:
			rest := strings.TrimLeft(text.AsString()[tokens.InputOffset():], " \t\r\n")
			if strings.HasPrefix(rest, ":") && cty.NormalizeString(token) != token {
				return cty.NilVal, false, nil
			}
		}
	}
	v, err := ctystdlib.JSONDecode(str(strings.TrimPrefix(text.AsString(), "\ufeff")))
	if err == nil && !json.Valid([]byte(strings.TrimPrefix(text.AsString(), "\ufeff"))) {
		err = assert.AnError // go-cty overlooks a stray bracket at the end
	}
	return v, !strings.HasPrefix(text.AsString(), "\ufeff"), err
}

func checkDecode(t require.TestingT, text string) {
	got, err := function.JSONDecode(str(text))
	switch want, judged, wantErr := peerDecode(str(text)); {
	case !judged:
	case wantErr != nil:
		require.ErrorContains(t, err, "line ")
	default:
		require.NoError(t, err)
		requireIdentical(t, want, got)
	}
}

func checkMerge(t require.TestingT, texts ...string) {
	got, err := function.MergeJSON(strs(texts...)...)
	objects := []cty.Value{cty.EmptyObjectVal}
	for _, text := range texts {
		if strings.Trim(text, " \t\r\n") == "" {
			continue
		}
		switch v, judged, peerErr := peerDecode(str(text)); {
		case !judged || (peerErr != nil && json.Valid([]byte(str(text).AsString()))):
			return // a repeated key is no error in a value that is never built
		case peerErr != nil || (!v.IsNull() && !v.Type().IsObjectType()):
			require.ErrorContains(t, err, "line ")
			return
		default:
			objects = append(objects, v)
		}
	}
	want, wantErr := ctystdlib.Merge(objects...)
	require.NoError(t, wantErr)
	require.NoError(t, err)
	requireIdentical(t, want, got)
}

func TestJSONDecodeAgreesWithGoCty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkDecode(t, gen{T: t}.spelledJSON(3)) })
}

func TestMergeJSONAgreesWithGoCty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t}
		texts := make([]string, g.upTo(4))
		for i := range texts {
			texts[i] = pick(g, "", g.spelledJSON(2), `{"a":`+g.spelledJSON(2)+`}`, `{"b":1,"\u0061":`+g.spelledJSON(2)+`}`)
		}
		checkMerge(t, texts...)
	})
}

// Arithmetic in HCL works at the precision of its operands.
func TestJSONNumbersHaveGoCtysPrecision(t *testing.T) {
	want := cty.MustParseNumberVal("1").AsBigFloat().Prec()
	assert.Equal(t, want, decode(t, "1").AsBigFloat().Prec())
}

func FuzzJSONDecode(f *testing.F) {
	for _, leaf := range jsonLeaves {
		f.Add(`{"a": [` + leaf + `, {}], "a": [` + leaf + `, {}]}`)
	}
	f.Add("\ufeff[1] ]")
	f.Fuzz(func(t *testing.T, text string) { checkDecode(t, text) })
}

func FuzzMergeJSON(f *testing.F) {
	for _, leaf := range jsonLeaves {
		f.Add(`{"a": `+leaf+`, "b": [{}]}`, `{"\u0061": 1}`)
	}
	f.Add(" null", "")
	f.Fuzz(func(t *testing.T, earlier, later string) { checkMerge(t, earlier, later) })
}
