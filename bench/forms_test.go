package bench

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// services returns a YAML text in which every step-th of n services has lists and nested
// objects. The values of two versions differ, and their keys do not.
func services(n, step, version int) string {
	var text strings.Builder
	for i := 0; i < n; i += step {
		fmt.Fprintf(&text, `service%d:
  enabled: yes
  token: !env TOKEN_%[1]d
  zones: [a, b, z%[2]d]
  metadata:
    labels: {team: t%[1]d, version: v%[2]d}
  spec:
    replicas: %[2]d
    probe: null
    containers:
    - name: app
      image: app:%[2]d
      env: [{name: A, value: "%[1]d"}, {name: B, value: "%[2]d"}]
    - name: log
      image: log:%[2]d
`, i, version)
	}
	return text.String()
}

// formJob is one call. Its arguments are written in HCL, and direct is given their values.
type formJob struct {
	name, function, args string
	direct               func(args []cty.Value) (cty.Value, error)
}

func mergeJob(name, inHCL string, options function.MergeOptions, sources string) formJob {
	return formJob{name, "deepmergewith", inHCL + ", " + sources, func(args []cty.Value) (cty.Value, error) {
		return function.DeepMergeWith(options, args[1])
	}}
}

var formJobs = []formJob{
	mergeJob("default", `{}`, function.MergeOptions{}, "layers"),
	mergeJob("additions", `{ additions = "error" }`, function.MergeOptions{Additions: "error"}, "layers"),
	mergeJob("by_key", `{ lists = "by_key", key = "name" }`, function.MergeOptions{Lists: "by_key", Key: []string{"name"}}, "layers"),
	mergeJob("order", `{ lists = "by_key", key = "name", order = "later" }`,
		function.MergeOptions{Lists: "by_key", Key: []string{"name"}, Order: "later"}, "layers"),
	mergeJob("preset", `{ preset = "kubernetes" }`, function.MergeOptions{Preset: "kubernetes"}, "layers"),
	mergeJob("decode", `{ decode = "yaml", tags = "keep", yes_no = true }`, function.MergeOptions{Decode: "yaml", Tags: "keep", YesNo: true}, "texts"),
	{"lines", "mergeorigins", `{ decode = "yaml", tags = "keep", lines = true }, texts`, func(args []cty.Value) (cty.Value, error) {
		return function.MergeOrigins(function.MergeOptions{Decode: "yaml", Tags: "keep", Lines: true}, args[1])
	}},
	{"conflicts", "mergeconflicts", `{}, layers`, func(args []cty.Value) (cty.Value, error) {
		return function.MergeConflicts(function.MergeOptions{}, args[1])
	}},
	{"conflicts_ignore", "mergeconflicts", `{ ignore = ["**.image"] }, layers`, func(args []cty.Value) (cty.Value, error) {
		return function.MergeConflicts(function.MergeOptions{Ignore: []string{"**.image"}}, args[1])
	}},
	{"diff", "deepdiff", `{}, layers[0], merged`, func(args []cty.Value) (cty.Value, error) {
		return function.DeepDiff(function.MergeOptions{}, args[1], args[2])
	}},
	{"diff_ignore", "deepdiff", `{ ignore = ["**.image"] }, layers[0], merged`, func(args []cty.Value) (cty.Value, error) {
		return function.DeepDiff(function.MergeOptions{Ignore: []string{"**.image"}}, args[1], args[2])
	}},
	{"diff_preset", "deepdiff", `{ preset = "kubernetes" }, layers[0], merged`, func(args []cty.Value) (cty.Value, error) {
		return function.DeepDiff(function.MergeOptions{Preset: "kubernetes"}, args[1], args[2])
	}},
	{"set_star", "deepset", `merged, { "*.spec.containers[*].pull" = "Always" }`, setDirectly},
	{"set_each", "deepset", `merged, { for name, service in merged : "${name}.spec.replicas" => 9 }`, setDirectly},
	{"defaults", "deepdefaults", `merged, { "*" = { spec = { containers = { pull = "Always" } } } }, { create = false }`,
		func(args []cty.Value) (cty.Value, error) {
			return function.DeepDefaults(args[0], args[1], function.DefaultsOptions{NoCreate: true})
		}},
}

func setDirectly(args []cty.Value) (cty.Value, error) { return function.DeepSet(args[0], args[1]) }

// BenchmarkForms times options and functions in each form, on three layers of services. The
// time for each service should not grow with their number.
func BenchmarkForms(b *testing.B) {
	declared := map[string]function.Declaration{}
	for _, d := range function.Declarations() {
		declared[d.Name] = d
	}
	for _, n := range []int{2, 500, 5000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			v := vars{"texts": stringTuple([]string{services(n, 1, 1), services(n, 2, 2), services(n, 5, 3)})}
			v["layers"] = ours(b, "", `[for t in texts : yamldocuments(t, { tags = "keep" })[0]]`, v).result(b)
			v["merged"] = ours(b, "", `deepmerge(layers)`, v).result(b)
			for _, job := range formJobs {
				b.Run(job.name, func(b *testing.B) {
					args := ours(b, "", "["+job.args+"]", v).result(b)
					values := args.AsValueSlice()
					race(b,
						contender{"direct", func() (cty.Value, error) { return job.direct(values) }},
						ours(b, "hcl", job.function+"(args...)", vars{"args": args}),
						ordinary(declared[job.function].Func, values...),
					)
				})
			}
		})
	}
}
