package function_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
)

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// A host that keeps a small part of a result must not keep the input alive with it.
func TestKeptPartsDoNotHoldTheirText(t *testing.T) {
	const size, copies = 2 << 20, 5
	document := func() cty.Value {
		return str(`{"meta": {"version": "1.2"}, "body": "` + strings.Repeat("x", size) + `"}`)
	}
	must := func(name string, args ...cty.Value) cty.Value {
		v, err := call(name, args...)
		require.NoError(t, err)
		return v
	}
	for name, part := range map[string]func() cty.Value{
		"jsondecode": func() cty.Value { return must("jsondecode", document()).GetAttr("meta") },
		"mergejson":  func() cty.Value { return must("mergejson", document()).GetAttr("meta") },
		"decode": func() cty.Value {
			return must("deepmergewith", under("decode", str("json")), document()).GetAttr("meta")
		},
		"yamldocuments": func() cty.Value { return must("yamldocuments", document()).Index(num(0)).GetAttr("meta") },
		"one line of a file": func() cty.Value {
			line, _, _ := strings.Cut(`{"version": "1.2"}`+"\n"+document().AsString(), "\n")
			return must("jsondecode", str(line))
		},
		"unflattenobjects": func() cty.Value {
			return must("unflattenobjects", under(strings.Repeat("x", size)+".version", str("1.2"))).AsValueSlice()[0]
		},
	} {
		before := liveBytes()
		var kept []cty.Value
		for range copies {
			kept = append(kept, part())
		}
		assert.Less(t, liveBytes()-before, size/2, name)
		for _, v := range kept {
			requireIdentical(t, under("version", str("1.2")), v)
		}
	}
}
