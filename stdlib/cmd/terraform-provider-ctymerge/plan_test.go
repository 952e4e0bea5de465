package main

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var corpus = flag.String("corpus", root+"/docs/examples/policies/definitions.jsonl", "the JSON Lines `file` of policy definitions that BenchmarkPlan merges")

// BenchmarkPlan reports the milliseconds that an expression adds to a real plan: the
// median time of a plan with it, less that of one without. Each round runs them all.
func BenchmarkPlan(b *testing.B) {
	content, err := os.ReadFile(*corpus)
	require.NoError(b, err)
	var texts []string
	for line := range strings.Lines(strings.TrimSpace(string(content))) {
		var policy struct{ Parameters string }
		require.NoError(b, json.Unmarshal([]byte(line), &policy))
		texts = append(texts, policy.Parameters)
	}
	encoded, err := json.Marshal(texts)
	require.NoError(b, err)

	const decoded = `[for t in local.texts : jsondecode(t) if t != ""]`
	expressions := map[string]string{
		"nothing":   `local.texts[0]`,
		"merge":     `merge(` + decoded + `...)`,
		"mergejson": `provider::ctymerge::mergejson(local.texts)`,
		"decode":    `provider::ctymerge::deepmergewith({ decode = "json" }, local.texts)`,
		"decoded":   `provider::ctymerge::mergeall(` + decoded + `)`,
	}
	timePlans(b, "texts.json", encoded, `locals { texts = jsondecode(file("texts.json")) }`, expressions)
}

var values = flag.String("values", root+"/docs/examples/layers/base.yaml", "the YAML `file` that BenchmarkSharedBase lays twenty overrides over")

// BenchmarkSharedBase is BenchmarkPlan for instances that share a base file.
func BenchmarkSharedBase(b *testing.B) {
	content, err := os.ReadFile(*values)
	require.NoError(b, err)
	timePlans(b, "base.yaml", content, `locals { base = file("base.yaml") }`, map[string]string{
		"nothing": `[for i in range(20) : length(local.base)]`,
		"merge":   `[for i in range(20) : length(provider::ctymerge::deepmergewith({ decode = "yaml" }, [local.base, "replicas: ${i}"]))]`,
	})
}

// timePlans reports what each expression adds to the one named "nothing", in a directory that
// holds one file.
func timePlans(b *testing.B, file string, content []byte, locals string, expressions map[string]string) {
	for _, name := range hostNames {
		b.Run(name, func(b *testing.B) {
			hosts, times := map[string]*host{}, map[string][]time.Duration{}
			for what, expr := range expressions {
				h := newHost(b, name, b.TempDir())
				require.NoError(b, os.WriteFile(filepath.Join(h.dir, file), content, 0o600))
				h.configure(locals + "\n" + `output "o" { value = length(` + expr + `) }`)
				hosts[what] = h
			}
			for b.Loop() {
				for what, h := range hosts {
					start := time.Now()
					h.must("plan")
					times[what] = append(times[what], time.Since(start))
				}
			}
			median := func(what string) time.Duration { return slices.Sorted(slices.Values(times[what]))[len(times[what])/2] }
			for what := range expressions {
				if what != "nothing" {
					b.ReportMetric(float64((median(what) - median("nothing")).Milliseconds()), what+"-ms")
				}
			}
		})
	}
}
