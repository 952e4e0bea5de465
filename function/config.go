package function

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// Config holds a host's own settings. The direct calls, and the ordinary functions in
// this package's variables, use the zero value.
type Config struct {
	// MaxValues is the most values that a call may visit or build in one stage, such as
	// decoding or merging. If it is 0, that is 5,000,000. A host that evaluates other
	// people's input can lower it.
	MaxValues int
	// KeepTexts is how many bytes of the texts among the sources of merges may stay decoded
	// between calls, for a base file that every instance shares. Their values take several
	// times that memory. Nothing but the time of a call can tell, and a marked text is
	// never kept. The functions of one call of Declarations share one store.
	KeepTexts int
}

// host is a Config, and what its functions share.
type host struct {
	Config
	kept *source.KeptTexts
}

func (config Config) newHost() host { return host{config, source.NewKeptTexts(config.KeepTexts)} }

// Declarations returns all the functions of this package, with these settings.
func (config Config) Declarations() []Declaration {
	h := config.newHost()
	declarations := make([]Declaration, len(all))
	for i, s := range all {
		declarations[i] = s.declaration(h)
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
	return declareDeepMerge(checked).declaration(config.newHost()), nil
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
