package paths

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
)

func tryParse(text string) (pattern Pattern, problem string) {
	if caught := fault.Catch(func() { pattern = Parse(text) }); caught != nil {
		return nil, caught.Message(false)
	}
	return pattern, ""
}

func TestParse(t *testing.T) {
	key := func(text string) Selector { return Selector{Text: text} }
	star, stars := Selector{Wildcard: AnyStep}, Selector{Wildcard: AnySteps}
	for text, want := range map[string]Pattern{
		`a.b`:                {key("a"), key("b")},
		`a.0[1]`:             {key("a"), key("0"), {Text: "1", InBrackets: true}},
		`a\.b["c.d"].e`:      {key("a.b"), key("c.d"), key("e")},
		`*[*].**`:            {star, star, stars},
		`[*].a`:              {star, key("a")},
		`\*["*"].\*\*["**"]`: {key("*"), key("*"), key("**"), key("**")},
		`[""]["\"]\\"]`:      {key(""), key(`"]\`)},
		`x\=y\,z\\.a b/c`:    {key(`x=y,z\`), key("a b/c")},
		"e\u0301":            {key("é")},
	} {
		got, problem := tryParse(text)
		assert.Empty(t, problem, text)
		assert.Equal(t, want, got, text)
	}
	for text, want := range map[string]string{
		``: "empty step", `.a`: "empty step", `a.`: "empty step", `a..b`: "empty step", `a.[0]`: "empty step",
		`a[0`: `between "["`, `a[]`: `between "["`, `a[b]`: `between "["`, `a['b']`: `between "["`, `a[-1]`: `between "["`,
		`a[01]`: `between "["`, `a[**]`: `between "["`, `a["b"`: `between "["`, `a["\q"]`: `between "["`,
		`a[0]b`: `after "]"`, `a]`: `before "]"`, `a*`: "whole step", `***`: "whole step", `a\b`: "escapes nothing", `a\`: "escapes nothing",
	} {
		_, problem := tryParse(text)
		assert.Contains(t, problem, want, text)
	}
}

// printedPattern returns the pattern that a path is read as once an error has printed it.
func printedPattern(t require.TestingT, path Path) Pattern {
	pattern, problem := tryParse(cty.NormalizeString(path.String())) // as HCL would hold it
	require.Empty(t, problem)
	return pattern
}

func texts(path Path) (steps []string) {
	for _, step := range path {
		steps = append(steps, step.Text())
	}
	return steps
}

func TestAPrintedPathMatchesItsPlaceAndNoOther(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", "5000"))
	pieces := rapid.SampledFrom([]string{"a", "*", ".", "[", "]", `"`, `\`, "0", "-", " ", "\n", "\u0301", "é", "\u1100", "\u1161", "\x00"})
	step := rapid.Custom(func(t *rapid.T) Step {
		if index := rapid.IntRange(-4, 1).Draw(t, "index"); index >= 0 {
			return Index(index, false)
		}
		return Key(cty.NormalizeString(strings.Join(rapid.SliceOfN(pieces, 0, 3).Draw(t, "key"), "")), false)
	})
	rapid.Check(t, func(t *rapid.T) {
		path := rapid.SliceOfN(step, 1, 4).Draw(t, "path")
		var m Matcher
		m.Add(printedPattern(t, path), 7)
		require.Equal(t, []int{7}, matches(&m, texts(path)))

		at, fresh := rapid.IntRange(0, len(path)-1).Draw(t, "at"), step.Draw(t, "other")
		for _, other := range []Path{
			slices.Replace(slices.Clone(path), at, at+1, fresh), slices.Insert(slices.Clone(path), at, fresh), slices.Delete(slices.Clone(path), at, at+1),
		} {
			if !slices.Equal(texts(other), texts(path)) {
				require.Empty(t, matches(&m, texts(other)), "%s matches %s", Path(path), other)
			}
		}
	})
}

// Whatever a text is read as, printing that gives a text that is read the same way.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`a.b[0]["c.d"]`, `\*.a\.b`, `["\n\u0301"]`, `a[`, `**[*]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pattern, problem := tryParse(text)
		if problem != "" {
			require.Contains(t, problem, "is malformed")
			return
		}
		var path Path
		for i := range pattern {
			pattern[i] = Selector{Text: pattern[i].Text} // as a plain key
			path = append(path, Key(pattern[i].Text, false))
		}
		if len(path) <= maxPrintedSteps && len(text) <= fault.MaxRunes/3 {
			require.Equal(t, pattern, printedPattern(t, path))
		}
	})
}
