package paths

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// asRegexp says what a pattern means, for paths whose steps each end in a newline.
func asRegexp(pattern Pattern) *regexp.Regexp {
	expr := ""
	for _, step := range pattern {
		expr += map[Wildcard]string{AnyStep: `.*\n`, AnySteps: `(.*\n)*`, Literal: regexp.QuoteMeta(step.Text + "\n")}[step.Wildcard]
	}
	return regexp.MustCompile("^" + expr + "$")
}

func matches(m *Matcher, steps []string) []int {
	state := m.Start()
	for _, step := range steps {
		state = m.Next(nil, state, []byte(step))
	}
	return m.Matches(nil, state)
}

func FuzzMatcher(f *testing.F) {
	f.Add("**.ids", "a.*.ids", "a.b.ids")
	f.Add("**.**.a.**", "a", "a")
	f.Add("*.**.*", "**", "x")
	f.Add("a..b", "**.a.**.a", "a.b.a.a")
	f.Fuzz(func(t *testing.T, first, second, path string) {
		if all := first + "." + second + "." + path; !utf8.ValidString(all) || strings.Contains(all, "\n") {
			t.Skip("the regular expression cannot stand for these")
		}
		var m Matcher
		var want []int
		for id, text := range []string{first, second} {
			pattern := FromSteps(strings.Split(text, "."))
			m.Add(pattern, id)
			if asRegexp(pattern).MatchString(strings.ReplaceAll(path, ".", "\n") + "\n") {
				want = append(want, id)
			}
		}
		require.Equal(t, want, matches(&m, strings.Split(path, ".")))
	})
}
