package bench

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclparse"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
)

// job evaluates the attributes of a file in testdata in order, each as a variable for
// the next. Its result is all of them.
func job(tb testing.TB, name, file string, functions table, input vars) contender {
	parsed, diags := hclparse.NewParser().ParseHCLFile(filepath.Join("testdata", file))
	require.Empty(tb, diags)
	attrs := slices.SortedFunc(maps.Values(parsed.Body.(*hclsyntax.Body).Attributes), func(a, b *hclsyntax.Attribute) int {
		return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte
	})
	return contender{name, func() (cty.Value, error) {
		ctx := &hcl.EvalContext{Functions: functions, Variables: maps.Clone(input)}
		for _, attr := range attrs {
			v, diags := attr.Expr.Value(ctx)
			if diags.HasErrors() {
				return cty.NilVal, diags
			}
			ctx.Variables[attr.Name] = v
		}
		return cty.ObjectVal(ctx.Variables), nil
	}}
}

func raceJob(b *testing.B, file string, input vars) {
	race(b, job(b, "go-cty", file, goCtyFunctions(), input), job(b, "unchanged", file, ourFunctions(), input))
}

func BenchmarkInitiative(b *testing.B) {
	forWholePolicies(b, func(b *testing.B, policies cty.Value) { raceJob(b, "initiative.hcl", vars{"policies": policies}) })
}

func BenchmarkNetwork(b *testing.B) {
	for _, n := range []int{3, 200} {
		b.Run(strconv.Itoa(n), func(b *testing.B) { raceJob(b, "network.hcl", generateNetworks(b, n)) })
	}
}

func BenchmarkIAM(b *testing.B) {
	for _, n := range []int{3, 40} {
		b.Run(strconv.Itoa(n), func(b *testing.B) { raceJob(b, "iam.hcl", generateTeams(b, n)) })
	}
}

func TestJobsGiveIdenticalResults(t *testing.T) {
	for file, input := range map[string]vars{
		"initiative.hcl": {"policies": rowsAsValue(generateWholePolicies(60))},
		"network.hcl":    generateNetworks(t, 5),
		"iam.hcl":        generateTeams(t, 5),
	} {
		want, got := job(t, file, file, goCtyFunctions(), input).result(t), job(t, file, file, ourFunctions(), input).result(t)
		assert.True(t, want.RawEquals(got), file)
		assert.Greater(t, got.LengthInt(), len(input)+5, file)
	}
}
