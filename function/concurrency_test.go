package function_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function"
)

// One set of functions and values serves many goroutines. Run it with -race.
func TestConcurrentCalls(t *testing.T) {
	made := function.MakeDeepMergeFunc(function.MergeOptions{
		IgnoreCase: true,
		Rules:      []function.Rule{{Path: []string{"**", "k"}, Lists: function.ListsByKey, Key: []string{"name"}}},
	})
	var calls []func() (cty.Value, error)
	for name := range ordinary {
		arguments := rapid.Custom(func(t *rapid.T) []cty.Value {
			g := gen{T: t, clashes: true}
			return g.eachArg(name, g.eachArg(name, g.args(name), g.marked), g.hidden)
		})
		for seed := range 20 {
			args := arguments.Example(seed)
			for _, f := range forms {
				calls = append(calls, func() (cty.Value, error) { return f(name, args...) })
			}
			calls = append(calls, func() (cty.Value, error) { return made.Call(args) })
		}
	}

	outcomes := make([][]string, 8)
	var group sync.WaitGroup
	for i := range outcomes {
		group.Go(func() {
			for _, call := range calls {
				v, err := call()
				outcomes[i] = append(outcomes[i], fmt.Sprint(data(v), err))
			}
		})
	}
	group.Wait()
	for _, outcome := range outcomes[1:] {
		assert.Equal(t, outcomes[0], outcome)
	}
}
