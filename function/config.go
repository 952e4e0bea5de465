package function

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
)

// Config holds a host's own settings. The direct calls, and the ordinary functions in
// this package's variables, use the zero value.
type Config struct {
	// MaxValues is the most values that a call may visit or build in one stage, such as
	// decoding or merging. If it is 0, that is 5,000,000. A host that evaluates other
	// people's input can lower it.
	MaxValues int
}

// Declarations returns all the functions of this package, with these settings.
func (config Config) Declarations() []Declaration {
	declarations := make([]Declaration, len(all))
	for i, s := range all {
		declarations[i] = s.declaration(config)
	}
	return declarations
}

// NewDeepMerge is the function [NewDeepMerge], with these settings.
func (config Config) NewDeepMerge(options MergeOptions) (Declaration, error) {
	var checked checkedMerge
	_, err := config.run(func(c *call.Call) cty.Value {
		checked = options.check(c)
		return cty.NilVal
	})
	if err != nil {
		return Declaration{}, err
	}
	return declareDeepMerge(checked).declaration(config), nil
}

func (config Config) maxValues() int { return cmp.Or(config.MaxValues, budget.MaxValues) }

// run calls an engine within the limits.
func (config Config) run(engine func(*call.Call) cty.Value) (cty.Value, error) {
	result, failure := call.Run(config.maxValues(), engine)
	if failure != nil {
		return cty.NilVal, newError(failure)
	}
	return result, nil
}
