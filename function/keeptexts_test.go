package function_test

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function"
)

// padded makes a text large enough to be kept.
func padded(text string) cty.Value { return str(text + strings.Repeat(" ", 2000)) }

func TestNothingButTheTimeShowsThatTextsAreKept(t *testing.T) {
	// The limit is near what these calls need, and the store holds only a few texts.
	plain := function.Config{MaxValues: 60}
	keeping := function.Config{MaxValues: 60, KeepTexts: 8000}.Declarations()
	texts := []cty.Value{
		padded(`{"a": {"b": 1}, "l": [1]}`), padded(`{"a": {"b": 2}}`), padded("a: {b: no}"), padded("a: !env b"), padded("{\"a\":\n{"),
		padded(`{"l": [` + strings.Repeat("1,", 35) + `1]}`), padded(`{"m": [` + strings.Repeat("1,", 20) + `1]}`), padded(""),
	}
	failures := 0
	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t}
		options := g.options(map[string][]cty.Value{"lines": {cty.True}, "conflicts": strs("error")})
		options["decode"] = pick(g, strs("json", "yaml", "yaml")...)
		if options["decode"] == str("yaml") {
			maps.Copy(options, g.options(map[string][]cty.Value{"yes_no": {cty.True}, "tags": strs("keep")}))
		}
		name := pick(g, "deepmergewith", "mergeorigins", "mergeconflicts", "deepdiff")
		args := []cty.Value{cty.ObjectVal(options), g.marked(pick(g, texts...)), pick(g, texts...)}

		want, wantErr := declared(plain, name).Call(args)
		got, err := keeping[slices.IndexFunc(keeping, func(d function.Declaration) bool { return d.Name == name })].Call(args)
		require.Equal(g, wantErr, err)
		if err != nil {
			failures++
			return
		}
		requireIdentical(g, want, got)
	})
	assert.Greater(t, failures, 100)
}

func TestWhichTextsAreKept(t *testing.T) {
	large := func(n int) cty.Value { return str(fmt.Sprintf(`{"l": [%s%d]}`, strings.Repeat(`{"a": 1},`, 300), n)) }
	keeping := declared(function.Config{KeepTexts: 6000}, "deepmergewith") // which is room for two
	isKept := func(text cty.Value) bool {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := keeping.Call([]cty.Value{under("decode", str("json")), text})
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		return after.Mallocs-before.Mallocs < 500
	}
	one, two, three, secret := large(1), large(2), large(3), large(4).Mark(sensitive)
	var got []bool
	for _, text := range []cty.Value{one, one, two, one, three, one, two, secret, secret} {
		got = append(got, isKept(text))
	}
	assert.Equal(t, []bool{false, true, false, true, false, true, false, false, false}, got)
}

func TestConcurrentCallsShareKeptTexts(t *testing.T) {
	keeping := declared(function.Config{KeepTexts: 5000}, "deepmergewith")
	var calls sync.WaitGroup
	for i := range 40 {
		calls.Go(func() {
			got, err := keeping.Call([]cty.Value{under("decode", str("yaml")), padded(fmt.Sprintf("a: %d%s", i%4, strings.Repeat(": x", i%4/3)))})
			if assert.Equal(t, i%4 == 3, err != nil) && err == nil {
				assert.Equal(t, data(under("a", num(i%4))), data(got))
			}
		})
	}
	calls.Wait()
}
