package pattern

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// asRegexp says what a pattern means, for paths whose steps each end in a dot.
func asRegexp(steps []string) *regexp.Regexp {
	expr := ""
	for _, step := range steps {
		switch step {
		case AnyStep:
			expr += `[^.]*\.`
		case AnySteps:
			expr += `([^.]*\.)*`
		default:
			expr += regexp.QuoteMeta(step + ".")
		}
	}
	return regexp.MustCompile("^" + expr + "$")
}

func FuzzPattern(f *testing.F) {
	f.Add("**.ids", "a.*.ids", "a.b.ids")
	f.Add("**.**.a.**", "a", "a")
	f.Add("*.**.*", "**", "x")
	f.Add("a..b", "**.a.**.a", "a.b.a.a")
	f.Fuzz(func(t *testing.T, first, second, path string) {
		if !utf8.ValidString(first + "." + second + "." + path) {
			t.Skip("regexp takes only UTF-8")
		}
		var set Set
		var want []int
		for id, text := range []string{first, second} {
			steps, ok := Split(text)
			require.Equal(t, !strings.Contains("."+text+".", ".."), ok)
			require.Equal(t, text, strings.Join(steps, "."))
			set.Add(steps, id)
			if asRegexp(steps).MatchString(path + ".") {
				want = append(want, id)
			}
		}
		state := set.Start()
		for step := range strings.SplitSeq(path, ".") {
			state = set.Next(nil, state, []byte(step))
		}
		got := set.Matches(nil, state)
		require.True(t, slices.Equal(want, got), "want %v, got %v", want, got)
	})
}
