package bench

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// hosts returns n objects, two in three of which lack mtu. All have a note.
func hosts(b *testing.B, n int, note any) cty.Value {
	elements := make([]object, n)
	for i := range elements {
		elements[i] = object{"name": "host-" + strconv.Itoa(i), "zone": "a", "size": i % 4, "note": note}
		if i%3 == 0 {
			elements[i]["mtu"] = 9000
		}
	}
	return toValue(b, elements)
}

func BenchmarkDefaults(b *testing.B) {
	for _, n := range []int{3, 10000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			v := vars{"hosts": hosts(b, n, ""), "defaults": toValue(b, object{"mtu": 1500, "public": false})}
			every := cty.ObjectVal(vars{"*": v["defaults"]})
			race(b, // the plain expression would let a null override its default
				goCty(b, "go-cty", `[for h in hosts : merge(defaults, { for k, v in h : k => v if v != null })]`, v),
				goCty(b, "go-cty_plain", `[for h in hosts : merge(defaults, h)]`, v),
				ours(b, "hcl", `deepdefaults(hosts, { "*" = defaults })`, v),
				contender{"direct", func() (cty.Value, error) { return function.DeepDefaults(v["hosts"], every) }},
				ordinary(function.DeepDefaultsFunc, v["hosts"], every),
			)
		})
	}
}

func BenchmarkCompact(b *testing.B) {
	for _, n := range []int{3, 10000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			v := vars{"hosts": hosts(b, n, nil)}
			race(b,
				goCty(b, "go-cty", `[for h in hosts : { for k, v in h : k => v if v != null }]`, v),
				ours(b, "hcl", `deepcompact(hosts)`, v),
				contender{"direct", func() (cty.Value, error) { return function.DeepCompact(v["hosts"], function.CompactOptions{}) }},
				ordinary(function.DeepCompactFunc, v["hosts"]),
			)
		})
	}
}

// These are parts of YAML texts: a chart's values, which are mostly comments, and data.
const (
	commentedYAML = "## Section %[1]d configures one component\n## ref: https://example.com/docs/section/%[1]d\n##\nsection%[1]d:\n" +
		"  ## @param enabled Whether this component is deployed at all\n  enabled: true\n" +
		"  ## @param image The image to use, which may be overridden\n  ## by the global registry\n" +
		"  image:\n    repository: example/app # without the tag\n    tag: \"1.2.3\"\n  # resources:\n  #   limits:\n  #     cpu: 100m\n  resources: {}\n\n"
	denseYAML = "- name: host%[1]d\n  port: %[1]d\n  tags: [a, b]\n  up: true\n"
)

// generateYAML returns 200 KB of one such part, numbered.
func generateYAML(format string) string {
	var text strings.Builder
	for i := 0; text.Len() < 200_000; i++ {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func BenchmarkYAML(b *testing.B) {
	for name, format := range map[string]string{"commented": commentedYAML, "dense": denseYAML} {
		v := vars{"text": cty.StringVal(generateYAML(format))}
		b.Run(name, func(b *testing.B) {
			race(b, goCty(b, "go-cty-yaml", `yamldecode(text)`, v), ours(b, "hcl", `yamldocuments(text)[0]`, v))
		})
	}
}
