package function_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function"
)

// sameAsLibrary reports whether v is what the library decodes a node to, apart from
// the ways in which we keep more: all the digits of a number, and the text of a date or
// of an identifier.
func sameAsLibrary(v cty.Value, decoded any) bool {
	switch decoded := decoded.(type) {
	case nil:
		return v.IsNull() || v.RawEquals(str("<<")) // which it loses as a value
	case bool:
		return v.RawEquals(cty.BoolVal(decoded))
	case string:
		return v.RawEquals(str(decoded))
	case int, int64, uint64, float64:
		if v.Type() == cty.String && !v.IsNull() {
			return !isCoreNumber(v.AsString())
		}
		if v.Type() != cty.Number {
			return false
		}
		want, _ := strconv.ParseFloat(fmt.Sprint(decoded), 64)
		got, _ := v.AsBigFloat().Float64()
		return got == want
	case []any:
		return v.Type().IsTupleType() && slices.EqualFunc(v.AsValueSlice(), decoded, sameAsLibrary)
	case map[string]any:
		for key, attr := range decoded {
			if !v.Type().IsObjectType() || !v.Type().HasAttribute(key) || !sameAsLibrary(v.GetAttr(key), attr) {
				return false
			}
		}
		return v.Type().IsObjectType() && v.LengthInt() == len(decoded)
	case time.Time:
		return v.Type() == cty.String
	}
	return v.Type().IsObjectType() // it has keys that are not strings to the library
}

var (
	coreNumber  = regexp.MustCompile(`^(0o[0-7]+|0x[0-9a-fA-F]+|[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?)$`)
	leadingZero = regexp.MustCompile(`^[-+]?0[0-9]`)
	fileMode    = regexp.MustCompile(`^0[0-7]{3}$`)
)

// isCoreNumber follows the core schema of YAML 1.2, apart from leading zeros.
func isCoreNumber(text string) bool {
	return fileMode.MatchString(text) || (coreNumber.MatchString(text) && !leadingZero.MatchString(text))
}

func TestAPlainScalarIsANumberOnlyInTheCoreSchema(t *testing.T) {
	numbers := 0
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[-+]?(0[xXoObB]?)?[0-9][0178_]{0,4}(\.[01_]{0,2})?(e-?1)?`).Draw(t, "text")
		documents, err := function.YAMLDocuments(str(text))
		require.NoError(t, err)
		if got := documents.Index(num(0)); isCoreNumber(text) {
			numbers++
			require.Equal(t, cty.Number, got.Type())
		} else {
			requireIdentical(t, str(text), got)
		}
	})
	require.Greater(t, numbers, 100)
}

func FuzzYAML(f *testing.F) {
	for _, seed := range []string{
		"a: [0400, 0o17, 08, 1_000, -0x1f, 1e3, .5, 1., +1, 1:20, .inf, ~, True, yes, 2012-10-17, 99999999999999999999]",
		"a: &a {k: 1}\nb:\n  <<: [*a, {j: 2}]\n  k: 3\n", "? [a]\n: b", "a: |+\n  x\n\nb: >-\n  y\n  z\n", "&k a: *k", "- !!str 1\n- !!float 1\n- !x y",
		"a: 1\na: 2", "---\n...\n---\n1", "\ufeff# c\r\na: 'b'\r\n", "a: &a [*a]", "<<: 1",
		"a: \"x\n%YAML 1.2\n\ufeffy\"", "[012345670123, 01.10, -0x1, 0b1, 2024_01_15]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = cty.NormalizeString(text)
		documents, err := function.YAMLDocuments(str(text))
		if err != nil {
			failure := asError(t, err)
			require.True(t, failure.Line > 0 || failure.Kind == function.ErrorLimit, "no position in %v", err)
			_, err = function.YAMLDocuments(str(text).Mark(sensitive))
			for _, quoted := range regexp.MustCompile(`"[^"]*"|'[^']*'`).FindAllString(err.Error(), -1) {
				require.Contains(t, []string{`"<<"`, `"keep"`}, quoted, "the error quotes a marked text: %v", err)
			}
			return
		}
		// The library decodes !!binary, and drops the text of keys under a merge.
		var decoded []any
		if strings.Contains(text, "!") || yaml.Load([]byte(text), &decoded, yaml.WithAllDocuments()) != nil || len(decoded) != 1 || documents.LengthInt() != 1 {
			return
		}
		if !strings.Contains(text, "<<") || !strings.ContainsAny(text, "~.?") {
			require.True(t, sameAsLibrary(documents.Index(num(0)), decoded[0]), "we read %#v, and the library %#v", documents, decoded)
		}
	})
}
